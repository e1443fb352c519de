import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, gradient, integer, number, range, systemName, text, toggle } from '../fields/fields';
import { type Float, float } from '../../shaders/language/scalars';
import { broadcast, vec3 } from '../../shaders/language/vectors';
import { limits } from '../base/limits';
import { most } from '../fields/curve-range';
import { parameters, slot } from './slots';
import { defineModule } from './module';
import { nothing, radians, same } from './unity-layout';

/** It grows with the instance's scale, so that arcs keep their shape. */
const gravity = vec3(0, parameters.float(slot.scale).mul(-9.81), 0);
const atBirth = { sees: 'newborn' } as const;
const sized3D = { ...atBirth, unit: doc('m'), min: 0, when: editorOnly({ startSize3D: [true] }) };
const turned3D = { ...atBirth, unit: doc('°'), when: editorOnly({ startRotation3D: [true] }) };

function turnSign(flipRotation: Float, random: (stream: string) => Float): Float {
  return random('flip').less(flipRotation).select(float(-1), float(1));
}

/** Gives each particle its start values, and applies gravity: v += g·modifier·h. */
export const main = defineModule({
  title: doc('Main'),
  help: doc('The clock of the system, and what each particle starts with. Curves here run over the duration.'),
  notes: editorOnly([
    '`simulationSpeed` lengthens the step and adds no steps, so very high speeds are coarser.',
    `Prewarm runs with the emitter at rest. Of a long loop it simulates only the end that can leave particles. Where that would take over ${limits.prewarmSteps} steps, or the speed is 0, it takes longer steps.`,
    '`hierarchy` and `local` scaling scale positions, speeds and sizes. `shape` scales only where particles are born.',
    'In every scaling mode a system turns and mirrors with its parents, as a mesh would. Sprites and meshes mirror too, if they are aligned to the emitter, their velocity or their direction.',
    'A custom space follows the place, turn and mirror of its system, not its scale.',
    'In a ring buffer a particle ends only by being killed or replaced, and being replaced fires no sub-emitter. After `stop()` they fade out over half a second, so that the effect finishes.',
    '`disable` and `destroy` act on the instance in a game, from a top-level system, once the whole effect has finished.',
    'An effect has one clock, so it takes the most careful `cullingMode` of its top-level systems. See [Many instances](../instances.md#culling).',
  ]),
  alwaysOn: true,
  fields: {
    duration: number(5, {
      unit: doc('s'),
      min: 0.01,
      onHost: true,
      help: doc('How long the system emits, or the length of one loop.'),
    }),
    loop: toggle(true, { label: doc('Looping'), onHost: true, help: doc('Start again at the end of the duration.') }),
    prewarm: toggle(false, {
      onHost: true,
      when: editorOnly({ loop: [true] }),
      help: doc('Start as if one loop had run, with no delay.'),
    }),
    startDelay: curve(0, {
      unit: doc('s'),
      min: 0,
      onHost: true,
      help: doc('The wait after each play, not in each loop.'),
    }),
    startOn: text('', {
      onHost: true,
      help: doc('A signal that it and the systems below it wait for, in place of starting with the effect.'),
    }),
    stopOn: text('', { onHost: true, help: doc('A signal that ends its emission, and that of the systems below it.') }),
    startLifetime: curve(5, { ...atBirth, unit: doc('s'), min: 0, help: doc('How long each particle lives.') }),
    startSpeed: curve(5, {
      ...atBirth,
      unit: doc('m/s'),
      help: doc('Speed at birth, along the direction that the shape gives.'),
    }),
    startSize3D: toggle(false, { label: doc('3D Start Size'), help: doc('Give each axis its own size.') }),
    startSize: curve(1, { ...atBirth, unit: doc('m'), min: 0, help: doc('Full width at birth.') }),
    startSizeY: curve(1, { ...sized3D, help: doc('Full height at birth.') }),
    startSizeZ: curve(1, { ...sized3D, help: doc('Full depth at birth.') }),
    startRotation3D: toggle(false, { label: doc('3D Start Rotation'), help: doc('Turn about X and Y as well as Z.') }),
    startRotationX: curve(0, { ...turned3D, help: doc('The turn about X at birth.') }),
    startRotationY: curve(0, { ...turned3D, help: doc('The turn about Y at birth.') }),
    startRotation: curve(0, {
      ...atBirth,
      unit: doc('°'),
      help: doc('The turn about Z at birth. Positive turns a billboard clockwise.'),
    }),
    flipRotation: number(0, { min: 0, max: 1, help: doc('The share of particles that start and spin the other way.') }),
    startColor: gradient([1, 1, 1, 1], { ...atBirth, help: doc('Colour at birth. Other modules multiply it.') }),
    gravityModifier: curve(0, { help: doc('Multiplies a pull of 9.81 m/s² down the Y axis of the world.') }),
    simulationSpace: choice(['local', 'world', 'custom'], {
      help: doc('Local particles ride on the emitter, and custom ones on something else. World particles stay behind.'),
    }),
    customSimulationSpace: systemName({
      label: doc('Custom Space'),
      when: editorOnly({ simulationSpace: ['custom'] }),
      help: doc("The system that particles ride on. With none, the game's `customSpace` node, or else the effect."),
    }),
    simulationSpeed: number(1, { min: 0, max: 100, onHost: true, help: doc('Multiplies time for this system.') }),
    scalingMode: choice(['local', 'hierarchy', 'shape'], {
      help: doc("Use the system's own scale, that of its parents too, or all of those for the shape alone."),
    }),
    maxParticles: integer(1000, {
      min: 0,
      max: limits.systemParticles,
      help: doc('The most particles alive at once. A full system emits nothing, unless it is a ring buffer.'),
    }),
    stopAction: choice(['none', 'disable', 'destroy', 'callback'], {
      onHost: true,
      help: doc('What a game does when the system and those under it have finished.'),
    }),
    sharesSeed: toggle(false, {
      help: doc(
        "Draws the same random values as its parent, so a copy has the same particles. A sub-emitter's link must follow its parent's.",
      ),
    }),
    sendBirthMessages: toggle(false, { label: doc('Send Births'), help: doc('Report each birth to the game.') }),
    sendDeathMessages: toggle(false, { label: doc('Send Deaths'), help: doc('Report each death to the game.') }),
    cullingMode: choice(['automatic', 'pauseAndCatchup', 'pause', 'alwaysSimulate'], {
      default: 'alwaysSimulate',
      onHost: true,
      help: doc(
        'What the effect does while no camera of a game sees it. Automatic pauses one that loops, and simulates any other.',
      ),
    }),
    ringBufferMode: choice(['disabled', 'pauseUntilReplaced', 'loopUntilReplaced'], {
      help: doc('Particles outlast their lifetime, and a full system replaces its oldest.'),
    }),
    ringBufferLoopRange: range([0, 1], {
      label: doc('Loop Range'),
      min: 0,
      max: 1,
      when: editorOnly({ ringBufferMode: ['loopUntilReplaced'] }),
      help: doc('The part of the lifetime that repeats.'),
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
      : broadcast(size);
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
  reach(settings, reach) {
    const { startSize3D, startSize, startSizeY, startSizeZ } = settings;
    reach.speed += most(settings.startSpeed);
    reach.size *= startSize3D ? most(startSize, startSizeY, startSizeZ) : most(startSize);
    reach.acceleration += 9.81 * most(settings.gravityModifier);
    if (settings.simulationSpace === 'custom') reach.distance = Infinity;
  },
  lifetime({ startLifetime, ringBufferMode }, lifetime) {
    lifetime.seconds = most(startLifetime);
    lifetime.isKept = ringBufferMode !== 'disabled';
  },
  unity: editorOnly({
    block: 'InitialModule',
    rows: {
      duration: '/lengthInSec',
      simulationSpeed: '/simulationSpeed',
      stopAction: '/stopAction',
      cullingMode: '/cullingMode',
      ringBufferMode: '/ringBufferMode',
      ringBufferLoopRange: '/ringBufferLoopRange',
      loop: '/looping',
      prewarm: '/prewarm',
      startDelay: '/startDelay',
      simulationSpace: '/moveWithTransform',
      customSimulationSpace: null,
      scalingMode: { path: '/scalingMode', options: ['hierarchy', 'local', 'shape'] },
      ...same('startLifetime', 'startSpeed', 'startColor', 'startSize', 'startSizeY', 'startSizeZ'),
      startRotationX: radians('startRotationX'),
      startRotationY: radians('startRotationY'),
      startRotation: radians('startRotation'),
      flipRotation: 'randomizeRotationDirection',
      maxParticles: 'maxNumParticles',
      startSize3D: 'size3D',
      startRotation3D: 'rotation3D',
      gravityModifier: 'gravityModifier',
    },
    rest: {
      '/serializedVersion': 8,
      '/emitterVelocityMode': 0,
      '/playOnAwake': 1,
      '/useUnscaledTime': 0,
      '/autoRandomSeed': 1,
      '/moveWithCustomTransform': nothing,
      '/randomSeed': 0,
      serializedVersion: 3,
      gravitySource: 0,
      customEmitterVelocity: { x: 0, y: 0, z: 0 },
    },
    lost: {
      '/useUnscaledTime': 'unscaled time',
      '/autoRandomSeed': "its fixed random seed (it takes the effect's)",
      gravitySource: '2D gravity',
      customEmitterVelocity: 'the custom emitter velocity',
    },
  }),
});
