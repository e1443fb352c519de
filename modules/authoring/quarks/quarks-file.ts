/** What is read of the JSON that three.js and three.quarks write. Other members are passed over. */
import * as z from 'zod';

const number = z.number();
const triple = z.tuple([number, number, number]);
const typed = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

const bezier = z.object({ p0: number, p1: number, p2: number, p3: number });
const values = [
  typed('ConstantValue', { value: number }),
  typed('IntervalValue', { a: number, b: number }),
  typed('PiecewiseBezier', { functions: z.array(z.object({ function: bezier, start: number })).min(1) }),
] as const;
export const value = z.discriminatedUnion('type', values);
export type Value = z.infer<typeof value>;

export const size = z.discriminatedUnion('type', [
  ...values,
  typed('Vector3Function', { x: value, y: value, z: value }),
]);
export const rotation = z.discriminatedUnion('type', [
  ...values,
  typed('RandomQuat', {}),
  typed('AxisAngle', { axis: z.object({ x: number, y: number, z: number }), angle: value }),
  typed('Euler', { angleX: value, angleY: value, angleZ: value }),
]);

const rgba = z.object({ r: number, g: number, b: number, a: number.default(1) });
export type Color = z.infer<typeof rgba>;
const gradient = typed('Gradient', {
  color: z.object({ keys: z.array(z.object({ value: rgba, pos: number })).min(1) }),
  alpha: z.object({ keys: z.array(z.object({ value: number, pos: number })).min(1) }),
});
export type Gradient = z.infer<typeof gradient>;
export const color = z.discriminatedUnion('type', [
  typed('ConstantColor', { color: rgba }),
  typed('RandomColor', { a: rgba, b: rgba }),
  typed('ColorRange', { a: rgba, b: rgba }),
  gradient,
  typed('RandomColorBetweenGradient', { gradient1: gradient, gradient2: gradient }),
]);

export const shape = z.object({
  type: z.string(),
  radius: number.default(10),
  arc: number.default(2 * Math.PI),
  thickness: number.default(1),
  angle: number.default(Math.PI / 6),
  donutRadius: number.default(2),
  mode: number.default(0),
  spread: number.default(0),
  speed: value.optional(),
  width: number.default(1),
  height: number.default(1),
  mesh: z.string().optional(),
});

export const system = z.object({
  autoDestroy: z.boolean().default(false),
  looping: z.boolean().default(true),
  prewarm: z.boolean().default(false),
  duration: number,
  shape,
  startLife: value,
  startSpeed: value,
  startRotation: rotation,
  startSize: size,
  startColor: color,
  emissionOverTime: value,
  emissionOverDistance: value,
  emissionBursts: z
    .array(z.object({ time: number, count: z.union([number, value]), probability: number.default(1) }))
    .default([]),
  onlyUsedByOther: z.boolean().default(false),
  instancingGeometry: z.unknown(),
  renderOrder: number.default(0),
  renderMode: number.default(0),
  rendererEmitterSettings: z
    .object({ startLength: value, followLocalOrigin: z.boolean(), speedFactor: number, lengthFactor: number })
    .partial()
    .default({}),
  material: z.string().optional(),
  layers: number.default(1),
  startTileIndex: z.union([number, value]).default(0),
  uTileCount: number.default(1),
  vTileCount: number.default(1),
  blendTiles: z.boolean().default(false),
  softParticles: z.boolean().default(false),
  softFarFade: number.default(0),
  softNearFade: number.default(0),
  behaviors: z.array(z.looseObject({ type: z.string() })).default([]),
  worldSpace: z.boolean().default(false),
});
export type QuarksSystem = z.infer<typeof system>;

export const object = z.object({
  uuid: z.string().default(''),
  type: z.string(),
  name: z.string().default(''),
  visible: z.boolean().default(true),
  matrix: z.array(number).length(16).default([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]),
  children: z.array(z.unknown()).default([]),
  animationData: z.array(z.unknown()).default([]),
  ps: system.optional(),
});

const listOf = <Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodDefault<z.ZodArray<z.ZodObject<{ uuid: z.ZodString } & Shape>>> =>
  z.array(z.object({ uuid: z.string(), ...shape })).default([]);
const numbers = z.object({ array: z.array(number) });

export const file = z.object({
  object: z.looseObject({}),
  materials: listOf({
    type: z.string(),
    map: z.string().optional(),
    blending: number.default(1),
    transparent: z.boolean().default(false),
    alphaTest: number.default(0),
  }),
  textures: listOf({ image: z.string().optional(), colorSpace: z.string().optional() }),
  images: listOf({ url: z.unknown().optional() }),
  geometries: listOf({
    type: z.string(),
    data: z
      .object({ attributes: z.object({ position: numbers, uv: numbers.optional() }), index: numbers.optional() })
      .optional(),
    width: number.default(1),
    height: number.default(1),
    depth: number.default(1),
    radius: number.default(1),
    radiusBottom: number.default(1),
  }),
});
export type QuarksFile = z.infer<typeof file>;

export { number, triple };
