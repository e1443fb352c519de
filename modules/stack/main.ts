import { choice, curve, gradient, integer, number, toggle } from '../fields/fields';
import { splat, vec3 } from '../kernel/vectors';
import { limits } from '../limits';
import { defineModule } from './module';

const gravity = vec3(0, -9.81, 0);

/** Gives each particle its start values, and applies gravity: v += g·modifier·h. */
export const main = defineModule({
  title: 'Main',
  help: 'The clock of the system, and what each particle starts with. Curves here run over the duration.',
  alwaysOn: true,
  fields: {
    duration: number(5, { unit: 's', min: 0.01, help: 'How long the system emits, or the length of one loop.' }),
    loop: toggle(true, { label: 'Looping', help: 'Start again at the end of the duration.' }),
    startLifetime: curve(5, { unit: 's', min: 0, help: 'How long each particle lives.' }),
    startSpeed: curve(5, { unit: 'm/s', help: 'Speed at birth, along the direction that the shape gives.' }),
    startSize: curve(1, { unit: 'm', min: 0, help: 'Full width at birth.' }),
    startRotation: curve(0, { unit: '°', help: 'Roll at birth. Positive turns a billboard clockwise.' }),
    startColor: gradient([1, 1, 1, 1], { help: 'Colour at birth. Other modules multiply it.' }),
    gravityModifier: curve(0, { help: 'Multiplies a pull of 9.81 m/s² down the Y axis of the world.' }),
    simulationSpace: choice(['local', 'world'], {
      help: 'Local particles ride on the emitter. World particles stay behind when it moves.',
    }),
    maxParticles: integer(1000, {
      min: 0,
      max: limits.systemParticles,
      help: 'The most particles alive at once. A full system emits nothing.',
    }),
  },
  birth(inputs, { newborn }) {
    newborn.lifetime = inputs.startLifetime.overLoop();
    newborn.speed = inputs.startSpeed.overLoop();
    newborn.size = splat(inputs.startSize.overLoop());
    newborn.rotation = vec3(0, 0, inputs.startRotation.overLoop());
    newborn.color = inputs.startColor.overLoop();
  },
  update({ gravityModifier }, { particle, step, toSimulationSpace }) {
    const pull = toSimulationSpace(gravity, 'world').mul(gravityModifier.overLoop());
    particle.velocity = particle.velocity.add(pull.mul(step));
  },
});
