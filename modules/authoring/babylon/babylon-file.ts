/** What `serialize()` gives for a particle system of Babylon.js. A member that is absent or null has Babylon's default. */
import * as z from 'zod';

const number = z.number();
const vector = z.tuple([number, number, number]);
const color = z.tuple([number, number, number, number.default(1)]);
const text = z.string();
const id = z.union([text, number]);

const withoutNulls = (given: unknown): unknown =>
  given instanceof Object && !Array.isArray(given)
    ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
    : given;

const object = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess(withoutNulls, z.object(shape));

const mostKeys = 1024;
const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => z.array(item).max(mostKeys).default([]);
/** Older files have one `factor`. */
const factors = listOf(
  object({ gradient: number, factor: number.default(1), factor1: number.optional(), factor2: number.optional() }),
);

const emitterShape = {
  type: text.default('BoxParticleEmitter'),
  direction1: vector.default([0, 1, 0]),
  direction2: vector.default([0, 1, 0]),
  minEmitBox: vector.default([-0.5, -0.5, -0.5]),
  maxEmitBox: vector.default([0.5, 0.5, 0.5]),
  radius: number.default(1),
  radiusRange: number.default(1),
  height: number.default(1),
  heightRange: number.default(1),
  angle: number.default(Math.PI),
  directionRandomizer: number.default(0),
  emitFromSpawnPointOnly: z.boolean().default(false),
  meshId: id.optional(),
};
export const emitter = object(emitterShape);
export type BabylonEmitter = z.infer<typeof emitter>;

const textureSettings = { samplingMode: number.optional() };

const systemShape = {
  name: text.default(''),
  capacity: number.min(0).default(2000),
  disposeOnStop: z.boolean().default(false),
  preventAutoStart: z.boolean().default(false),
  startDelay: number.default(0),
  updateSpeed: number.min(0).default(0.01),
  targetStopDuration: number.min(0).default(0),
  preWarmCycles: number.min(0).default(0),
  preWarmStepOffset: number.min(0).default(1),
  emitRate: number.default(10),
  manualEmitCount: number.default(-1),
  emitRateGradients: factors,
  minLifeTime: number.default(1),
  maxLifeTime: number.default(1),
  lifeTimeGradients: factors,

  emitter: vector.default([0, 0, 0]),
  emitterId: id.optional(),
  worldOffset: vector.default([0, 0, 0]),
  isLocal: z.boolean().default(false),
  particleEmitterType: emitter.optional(),
  minEmitPower: number.default(1),
  maxEmitPower: number.default(1),
  gravity: vector.default([0, 0, 0]),
  velocityGradients: factors,
  dragGradients: factors,
  limitVelocityGradients: factors,
  limitVelocityDamping: number.default(0.4),
  attractors: listOf(object({ position: vector, strength: number })),
  noiseStrength: vector.default([10, 10, 10]),
  noiseTexture: object({
    customType: text.default(''),
    brightness: number.default(0.2),
    octaves: number.default(3),
    persistence: number.default(0.8),
    animationSpeedFactor: number.default(1),
  }).optional(),

  minSize: number.default(1),
  maxSize: number.default(1),
  minScaleX: number.default(1),
  maxScaleX: number.default(1),
  minScaleY: number.default(1),
  maxScaleY: number.default(1),
  sizeGradients: factors,
  startSizeGradients: factors,
  minInitialRotation: number.default(0),
  maxInitialRotation: number.default(0),
  minAngularSpeed: number.default(0),
  maxAngularSpeed: number.default(0),
  angularSpeedGradients: factors,
  isBillboardBased: z.boolean().default(true),
  billboardMode: number.default(7),
  renderingGroupId: number.default(0),

  color1: color.default([1, 1, 1, 1]),
  color2: color.default([1, 1, 1, 1]),
  colorDead: color.default([0, 0, 0, 1]),
  colorGradients: listOf(object({ gradient: number, color1: color, color2: color.optional() })),
  useRampGradients: z.boolean().default(false),
  rampGradients: listOf(object({ gradient: number, color })),
  colorRemapGradients: factors,
  alphaRemapGradients: factors,
  blendMode: number.default(0),

  texture: object({
    name: text.default(''),
    url: text.default(''),
    base64String: text.catch(''),
    invertY: z.boolean().default(true),
    ...textureSettings,
  }).optional(),
  textureName: text.optional(),
  invertY: z.boolean().default(true),
  textureSettings: object(textureSettings).optional(),
  textureMask: color.default([1, 1, 1, 1]),
  isAnimationSheetEnabled: z.boolean().default(false),
  spriteCellWidth: number.default(0),
  spriteCellHeight: number.default(0),
  startSpriteCellID: number.default(0),
  endSpriteCellID: number.default(0),
  spriteCellChangeSpeed: number.default(1),
  spriteCellLoop: z.boolean().default(true),
  spriteRandomStartCell: z.boolean().default(false),

  subEmitters: z
    .array(
      z.array(
        object({
          type: number.default(1),
          inheritDirection: z.boolean().default(false),
          inheritedVelocityAmount: number.default(0),
          particleSystem: z.looseObject({}),
        }),
      ),
    )
    .default([]),

  /** Only a `GPUParticleSystem` has these. */
  activeParticleCount: number.min(0).optional(),
  emitRateControl: z.boolean().default(false),
};
export const system = object(systemShape);
export type BabylonSystem = z.infer<typeof system>;
export type Factors = BabylonSystem['sizeGradients'];

/** A `ParticleSystemSet`, or a scene. */
export const file = object({
  systems: z.array(z.looseObject({})).optional(),
  particleSystems: z.array(z.looseObject({})).optional(),
  meshes: z.array(object({ id: id.optional(), position: vector.default([0, 0, 0]) })).default([]),
  emitter: object({
    kind: text.default(''),
    renderingGroupId: number.default(0),
    options: object({
      diameter: number.default(1),
      color: z.union([color, z.object({ r: number, g: number, b: number })]).default([1, 1, 1, 1]),
    }).prefault({}),
  }).optional(),
});
export type BabylonFile = z.infer<typeof file>;

/** These change no particle, or matter only beside a member that is reported. */
const inert = [
  ...['id', 'randomTextureSize', 'maxAttractors', 'useLogarithmicDepth', 'useMeshNormalsForDirection'],
  ...['beginAnimationOnStart', 'beginAnimationFrom', 'beginAnimationTo', 'beginAnimationLoop'],
  ...['autoAnimate', 'autoAnimateFrom', 'autoAnimateTo', 'autoAnimateLoop', 'autoAnimateSpeed'],
];
const known = new Set([...Object.keys(systemShape), ...Object.keys(emitterShape), ...inert]);

const isEmpty = (value: unknown): boolean => !value || (value instanceof Object && Object.keys(value).length === 0);

/** The names of the members that hold something which is not read. */
export function unreadMembers(given: Record<string, unknown>): string[] {
  const members = [given, given.particleEmitterType ?? {}].flatMap((each) => Object.entries(each));
  return members.filter(([name, value]) => !known.has(name) && !isEmpty(value)).map(([name]) => name);
}
