/** Each behaviour of three.quarks, as the settings of a module. */
import * as z from 'zod';
import type { Say } from '../../base/report';
import { color, number, type QuarksSystem, rotation, size, triple, value } from './quarks-file';
import { anglesOf, curveOf, degrees, gradientOf, meanOf } from './values';

/** A system as it will be in the file. */
export type Draft = Record<string, Record<string, unknown>>;

export interface Context {
  readonly source: QuarksSystem;
  readonly draft: Draft;
  readonly say: Say;
  /** The system of the emitter with this id. */
  nameOf(uuid: string): string | undefined;
}

type Convert = (given: unknown, context: Context) => void;

const reading =
  <Shape extends z.ZodRawShape>(
    shape: Shape,
    convert: (given: z.infer<z.ZodObject<Shape>>, context: Context) => void,
  ): Convert =>
  (given, context) =>
    convert(z.object(shape).parse(given), context);

function take(module: string, settings: Record<string, unknown>, { draft, say }: Context): void {
  if (Object.keys(settings).some((name) => name in (draft[module] ?? {})))
    say('left out', `A second behaviour that needs ${module}.`);
  else draft[module] = { ...draft[module], ...settings };
}

/** The world is mirrored in Z, and a system's own space in X. */
const mirrored = ([x, y, z]: readonly number[], isWorld: boolean): number[] => (isWorld ? [x, y, -z] : [-x, y, z]);

const speedRange = z.object({ a: number, b: number }).transform(({ a, b }) => ({ min: a, max: b }));

const sizes = (given: z.infer<typeof size>): Record<string, unknown> =>
  given.type === 'Vector3Function'
    ? { separateAxes: true, x: curveOf(given.x), y: curveOf(given.y), z: curveOf(given.z) }
    : { size: curveOf(given) };

const spin = reading({ angularVelocity: rotation }, ({ angularVelocity }, context) => {
  const [x, y, z] = anglesOf(angularVelocity, context.say);
  take('rotationOverLifetime', x || y ? { separateAxes: true, x, y, z } : { z }, context);
});

function byStartSpeed(module: string, settings: Record<string, unknown>, context: Context): void {
  context.say('approximated', "A behaviour by speed goes by the particle's speed now, and not at its birth.");
  take(module, settings, context);
}

function addStatement(statement: string, { draft, say }: Context): void {
  say('approximated', 'A force has become a script. Give the Script module its Bounds, or the effect is never culled.');
  draft.script = { update: [draft.script?.update ?? [], statement].flat().join('\n') };
}

const behaviors: Record<string, Convert> = {
  ColorOverLife: reading({ color }, (given, context) =>
    take('colorOverLifetime', { color: gradientOf(given.color, context.say) }, context),
  ),
  SizeOverLife: reading({ size }, (given, context) => take('sizeOverLifetime', sizes(given.size), context)),
  RotationOverLife: spin,
  Rotation3DOverLife: spin,
  SpeedOverLife: reading({ speed: value }, ({ speed }, context) =>
    take('velocityOverLifetime', { speedModifier: curveOf(speed) }, context),
  ),
  ColorBySpeed: reading({ color, speedRange }, (given, context) =>
    byStartSpeed('colorBySpeed', { color: gradientOf(given.color, context.say), range: given.speedRange }, context),
  ),
  SizeBySpeed: reading({ size, speedRange }, (given, context) =>
    byStartSpeed('sizeBySpeed', { ...sizes(given.size), range: given.speedRange }, context),
  ),
  RotationBySpeed: reading({ angularVelocity: value, speedRange }, (given, context) =>
    byStartSpeed(
      'rotationBySpeed',
      { z: anglesOf(given.angularVelocity, context.say)[2], range: given.speedRange },
      context,
    ),
  ),
  ForceOverLife: reading({ x: value, y: value, z: value }, ({ x, y, z }, context) =>
    take('forceOverLifetime', { x: curveOf(x), y: curveOf(y), z: curveOf(z, -1), space: 'world' }, context),
  ),
  ApplyForce: reading({ direction: triple, magnitude: value }, ({ direction, magnitude }, context) => {
    const { worldSpace } = context.source;
    const [x, y, z] = mirrored(direction, worldSpace).map((part) => part * meanOf(magnitude));
    if (context.draft.forceOverLifetime) addStatement(`velocity += vec3(${[x, y, z].join(', ')}) * dt;`, context);
    else take('forceOverLifetime', { x, y, z, space: worldSpace ? 'world' : 'local' }, context);
  }),
  GravityForce: reading({ center: triple, magnitude: number }, ({ center, magnitude }, context) => {
    const offset = `(vec3(${mirrored(center, context.source.worldSpace).join(', ')}) - position)`;
    addStatement(`velocity += ${offset} * (${magnitude} * dt) / pow(length${offset}, 3);`, context);
  }),
  // It takes 20 × dampen of the excess in a second, where the module takes `dampen` in a thirtieth.
  LimitSpeedOverLife: reading({ speed: value, dampen: number }, ({ speed, dampen }, context) =>
    take(
      'limitVelocityOverLifetime',
      { limit: curveOf(speed), dampen: 1 - Math.exp((-2 / 3) * Math.max(dampen, 0)) },
      context,
    ),
  ),
  OrbitOverLife: reading({ orbitSpeed: value, axis: triple.default([0, 1, 0]) }, ({ orbitSpeed, axis }, context) => {
    if (context.source.worldSpace)
      context.say('approximated', "An orbit is about the emitter, and not the world's origin.");
    const [orbitalX, orbitalY, orbitalZ] = mirrored(axis, false).map((part) =>
      curveOf(orbitSpeed, -part * degrees),
    );
    take('velocityOverLifetime', { orbitalX, orbitalY, orbitalZ }, context);
  }),
  FrameOverLife: reading({ frame: value }, ({ frame }, { source, draft }) => {
    if (frame.type !== 'PiecewiseBezier' || !draft.textureSheetAnimation) return;
    Object.assign(draft.textureSheetAnimation, {
      frameOverTime: curveOf(frame, 1 / (source.uTileCount * source.vTileCount)),
      startFrame: 0,
    });
  }),
  WidthOverLength: reading({ width: value }, ({ width }, { draft }) => {
    if (draft.trails) Object.assign(draft.trails, { widthOverTrail: curveOf(width), sizeAffectsWidth: false });
  }),
  Noise: reading({ frequency: value, power: value, positionAmount: value.optional() }, (given, context) => {
    const frequency = meanOf(given.frequency);
    context.say('approximated', 'Noise is a field that pushes particles, with about the same pace and reach.');
    const strength = curveOf(given.power, 2 * frequency * meanOf(given.positionAmount ?? 1));
    take('noise', { strength, scrollSpeed: frequency, frequency: 1, damping: false }, context);
  }),
  TurbulenceField: reading({ scale: triple, velocityMultiplier: triple, timeScale: triple }, (given, context) => {
    context.say(
      'approximated',
      'Turbulence has become Noise, which moves particles and does not build up their speed.',
    );
    const [strength, strengthY, strengthZ] = given.velocityMultiplier.map((part) => part * 10);
    const frequency = 1 / Math.max(given.scale[0], 0.01);
    take(
      'noise',
      {
        separateAxes: true,
        strength,
        strengthY,
        strengthZ,
        frequency,
        scrollSpeed: given.timeScale[0],
        damping: false,
      },
      context,
    );
  }),
  ChangeEmitDirection: reading({ angle: value }, ({ angle }, { draft, say }) => {
    say('approximated', 'A change of direction has become Random Direction.');
    draft.shape.randomDirectionAmount = Math.min(Math.abs(meanOf(angle)) / Math.PI, 1);
  }),
  EmitSubParticleSystem: reading(
    {
      subParticleSystem: z.string(),
      mode: number.default(2),
      useVelocityAsBasis: z.boolean().default(false),
      emitProbability: number.default(1),
    },
    ({ subParticleSystem, mode, useVelocityAsBasis, emitProbability }, { draft, say, nameOf }) => {
      const emitter = nameOf(subParticleSystem);
      if (!emitter) return say('missing', 'The system that it emits is not in the file.');
      if (mode === 2)
        say('approximated', 'A system that was started in every frame now plays once along each particle.');
      const entry = {
        type: mode === 0 ? 'death' : 'birth',
        emitter,
        emitProbability,
        aim: useVelocityAsBasis ? 'motion' : 'none',
      };
      draft.subEmitters = { subEmitters: [...((draft.subEmitters?.subEmitters as object[]) ?? []), entry] };
    },
  ),
};

/** Throws a `ZodError`. */
export function addBehavior(given: { type: string }, context: Context): void {
  if (Object.hasOwn(behaviors, given.type)) behaviors[given.type](given, context);
  else context.say('left out', `The behaviour ${given.type.slice(0, 60)}.`);
}
