import { choice, curve, gradient, integer, number, range, systemName, toggle } from '../fields/fields';
import { type Float, float } from '../../shaders/language/scalars';
import { splat, vec3 } from '../../shaders/language/vectors';
import { limits } from '../base/limits';
import { parameters, slot } from './slots';
import { defineModule } from './module';

/** It grows with the instance's scale, so that arcs keep their shape. */
const gravity = vec3(0, parameters.float(slot.scale).mul(-9.81), 0);
const sized3D = { unit: 'm', min: 0, when: { startSize3D: [true] } };
const turned3D = { unit: '°', when: { startRotation3D: [true] } };

function turnSign(flipRotation: Float, random: (stream: string) => Float): Float {
  return random('flip').less(flipRotation).select(float(-1), float(1));
}

/** Gives each particle its start values, and applies gravity: v += g·modifier·h. */
export const main = defineModule({
  title: 'Main',
  help: 'The clock of the system, and what each particle starts with. Curves here run over the duration.',
  notes: [
    '`simulationSpeed` lengthens the step and adds no steps, so very high speeds are coarser.',
    `Prewarm runs with the emitter at rest. Of a long loop it simulates only the end that can leave particles. Where that would take over ${limits.prewarmSteps} steps, or the speed is 0, it takes longer steps.`,
    '`hierarchy` and `local` scaling scale positions, speeds and sizes. `shape` scales only where particles are born.',
    'In every scaling mode a system turns and mirrors with its parents, as a mesh would. Sprites and meshes mirror too, if they are aligned to the emitter, their velocity or their direction.',
    'A custom space follows the place, turn and mirror of its system, not its scale.',
    'In a ring buffer a particle ends only by being killed or replaced, and being replaced fires no sub-emitter. After `stop()` they fade out over half a second, so that the effect finishes.',
    '`disable` and `destroy` act on the instance in a game, from a top-level system, once the whole effect has finished.',
    'An effect has one clock, so it takes the most careful `cullingMode` of its top-level systems. See [Many instances](../instances.md#culling).',
  ],
  alwaysOn: true,
  fields: {
    duration: number(5, {
      unit: 's',
      min: 0.01,
      onHost: true,
      help: 'How long the system emits, or the length of one loop.',
    }),
    loop: toggle(true, { label: 'Looping', onHost: true, help: 'Start again at the end of the duration.' }),
    prewarm: toggle(false, {
      onHost: true,
      when: { loop: [true] },
      help: 'Start as if one loop had run, with no delay.',
    }),
    startDelay: curve(0, { unit: 's', min: 0, onHost: true, help: 'The wait after each play, not in each loop.' }),
    startLifetime: curve(5, { unit: 's', min: 0, help: 'How long each particle lives.' }),
    startSpeed: curve(5, { unit: 'm/s', help: 'Speed at birth, along the direction that the shape gives.' }),
    startSize3D: toggle(false, { label: '3D Start Size', help: 'Give each axis its own size.' }),
    startSize: curve(1, { unit: 'm', min: 0, help: 'Full width at birth.' }),
    startSizeY: curve(1, { ...sized3D, help: 'Full height at birth.' }),
    startSizeZ: curve(1, { ...sized3D, help: 'Full depth at birth.' }),
    startRotation3D: toggle(false, { label: '3D Start Rotation', help: 'Turn about X and Y as well as Z.' }),
    startRotationX: curve(0, { ...turned3D, help: 'The turn about X at birth.' }),
    startRotationY: curve(0, { ...turned3D, help: 'The turn about Y at birth.' }),
    startRotation: curve(0, { unit: '°', help: 'The turn about Z at birth. Positive turns a billboard clockwise.' }),
    flipRotation: number(0, { min: 0, max: 1, help: 'The share of particles that start and spin the other way.' }),
    startColor: gradient([1, 1, 1, 1], { help: 'Colour at birth. Other modules multiply it.' }),
    gravityModifier: curve(0, { help: 'Multiplies a pull of 9.81 m/s² down the Y axis of the world.' }),
    simulationSpace: choice(['local', 'world', 'custom'], {
      help: 'Local particles ride on the emitter, and custom ones on something else. World particles stay behind.',
    }),
    customSimulationSpace: systemName({
      label: 'Custom Space',
      when: { simulationSpace: ['custom'] },
      help: "The system that particles ride on. With none, the game's `customSpace` node, or else the effect.",
    }),
    simulationSpeed: number(1, { min: 0, max: 100, onHost: true, help: 'Multiplies time for this system.' }),
    scalingMode: choice(['local', 'hierarchy', 'shape'], {
      help: "Use the system's own scale, that of its parents too, or all of those for the shape alone.",
    }),
    maxParticles: integer(1000, {
      min: 0,
      max: limits.systemParticles,
      help: 'The most particles alive at once. A full system emits nothing, unless it is a ring buffer.',
    }),
    stopAction: choice(['none', 'disable', 'destroy', 'callback'], {
      onHost: true,
      help: 'What a game does when the system and those under it have finished.',
    }),
    cullingMode: choice(['automatic', 'pauseAndCatchup', 'pause', 'alwaysSimulate'], {
      default: 'alwaysSimulate',
      onHost: true,
      help: 'What the effect does while no camera of a game sees it. Automatic pauses one that loops, and simulates any other.',
    }),
    ringBufferMode: choice(['disabled', 'pauseUntilReplaced', 'loopUntilReplaced'], {
      help: 'Particles outlast their lifetime, and a full system replaces its oldest.',
    }),
    ringBufferLoopRange: range([0, 1], {
      label: 'Loop Range',
      min: 0,
      max: 1,
      when: { ringBufferMode: ['loopUntilReplaced'] },
      help: 'The part of the lifetime that repeats.',
    }),
  },
  birth(inputs, { newborn, random }) {
    const [size, roll] = [inputs.startSize.overLoop(), inputs.startRotation.overLoop()];
    const rotation = inputs.startRotation3D
      ? vec3(inputs.startRotationX.overLoop(), inputs.startRotationY.overLoop(), roll)
      : vec3(0, 0, roll);
    newborn.lifetime = inputs.startLifetime.overLoop();
    newborn.speed = inputs.startSpeed.overLoop();
    newborn.size = inputs.startSize3D
      ? vec3(size, inputs.startSizeY.overLoop(), inputs.startSizeZ.overLoop())
      : splat(size);
    newborn.rotation = rotation.mul(turnSign(inputs.flipRotation, random));
    newborn.color = inputs.startColor.overLoop();
  },
  update({ gravityModifier }, { particle, step, spaces }) {
    const pull = spaces.vector(gravity, 'world', 'simulation').mul(gravityModifier.overLoop());
    particle.velocity = particle.velocity.add(pull.mul(step));
  },
  afterMove({ flipRotation }, { particle, random }) {
    particle.spinSign = turnSign(flipRotation, random);
  },
});
