import type { ExpressionValue, Given, MinMaxCurve, Rgba } from '../fields/values';

/** The entries of a list may leave fields to their defaults. */
type Assigned<T> = T extends readonly (infer Entry extends object)[] ? readonly Partial<Given<Entry>>[] : Given<T>;

/** A plain colour is read as its array, which nearly all are. One that the file gives as an expression needs a check. */
type Read<T> = [T] extends [Rgba | ExpressionValue] ? Rgba : T;
type ReadGroup<T> = { [Name in keyof T]: Read<T[Name]> };

/** Likewise for a material's intensity. */
interface Intensity {
  get intensity(): number;
  set intensity(value: MinMaxCurve);
}

/**
 * Fields that are read as arrays, and may be assigned an engine's vectors and colours too. TypeScript can give a property
 * two types only by its name. A field that is not named here is read as either.
 */
// prettier-ignore
interface Accessors<T> {
  boxThickness: { get boxThickness(): Read<T>; set boxThickness(value: Assigned<T>) };
  bursts: { get bursts(): Read<T>; set bursts(value: Assigned<T>) };
  center: { get center(): Read<T>; set center(value: Assigned<T>) };
  colliders: { get colliders(): Read<T>; set colliders(value: Assigned<T>) };
  color: { get color(): Read<T>; set color(value: Assigned<T>) };
  colorOverLifetime: { get colorOverLifetime(): Read<T>; set colorOverLifetime(value: Assigned<T>) };
  colorOverTrail: { get colorOverTrail(): Read<T>; set colorOverTrail(value: Assigned<T>) };
  custom1Color: { get custom1Color(): Read<T>; set custom1Color(value: Assigned<T>) };
  custom2Color: { get custom2Color(): Read<T>; set custom2Color(value: Assigned<T>) };
  direction: { get direction(): Read<T>; set direction(value: Assigned<T>) };
  distortionScroll: { get distortionScroll(): Read<T>; set distortionScroll(value: Assigned<T>) };
  edgeColor: { get edgeColor(): Read<T>; set edgeColor(value: Assigned<T>) };
  flip: { get flip(): Read<T>; set flip(value: Assigned<T>) };
  forceFields: { get forceFields(): Read<T>; set forceFields(value: Assigned<T>) };
  glowColor: { get glowColor(): Read<T>; set glowColor(value: Assigned<T>) };
  hitWeights: { get hitWeights(): Read<T>; set hitWeights(value: Assigned<T>) };
  insideColor: { get insideColor(): Read<T>; set insideColor(value: Assigned<T>) };
  offset: { get offset(): Read<T>; set offset(value: Assigned<T>) };
  pivot: { get pivot(): Read<T>; set pivot(value: Assigned<T>) };
  position: { get position(): Read<T>; set position(value: Assigned<T>) };
  pullPoint: { get pullPoint(): Read<T>; set pullPoint(value: Assigned<T>) };
  range: { get range(): Read<T>; set range(value: Assigned<T>) };
  ringBufferLoopRange: { get ringBufferLoopRange(): Read<T>; set ringBufferLoopRange(value: Assigned<T>) };
  rotation: { get rotation(): Read<T>; set rotation(value: Assigned<T>) };
  scale: { get scale(): Read<T>; set scale(value: Assigned<T>) };
  scroll: { get scroll(): Read<T>; set scroll(value: Assigned<T>) };
  speedRange: { get speedRange(): Read<T>; set speedRange(value: Assigned<T>) };
  startColor: { get startColor(): Read<T>; set startColor(value: Assigned<T>) };
  subEmitters: { get subEmitters(): Read<T>; set subEmitters(value: Assigned<T>) };
  tiling: { get tiling(): Read<T>; set tiling(value: Assigned<T>) };
  tint: { get tint(): Read<T>; set tint(value: Assigned<T>) };
  beam: { get beam(): ReadGroup<T>; set beam(value: Partial<Given<T>>) };
  blade: { get blade(): ReadGroup<T>; set blade(value: Partial<Given<T>>) };
  contact: { get contact(): ReadGroup<T>; set contact(value: Partial<Given<T>>) };
  decal: { get decal(): ReadGroup<T>; set decal(value: Partial<Given<T>>) };
  detail: { get detail(): ReadGroup<T>; set detail(value: Partial<Given<T>>) };
  dissolve: { get dissolve(): ReadGroup<T>; set dissolve(value: Partial<Given<T>>) };
  flow: { get flow(): ReadGroup<T>; set flow(value: Partial<Given<T>>) };
  mask: { get mask(): ReadGroup<T>; set mask(value: Partial<Given<T>>) };
  ramp: { get ramp(): ReadGroup<T>; set ramp(value: Partial<Given<T>>) };
  rim: { get rim(): ReadGroup<T>; set rim(value: Partial<Given<T>>) };
  ring: { get ring(): ReadGroup<T>; set ring(value: Partial<Given<T>>) };
  uv: { get uv(): ReadGroup<T>; set uv(value: Partial<Given<T>>) };
}

type Named = keyof Accessors<unknown>;

/** The intersection of each named field's accessors. */
type AccessorsOf<Values> = {
  [Name in keyof Values & Named]: (one: Accessors<Values[Name]>[Name]) => void;
}[keyof Values & Named] extends (all: infer All) => void
  ? All
  : never;

type Fields<Values> = AccessorsOf<Values> & {
  -readonly [Name in Exclude<keyof Values, Named>]: Given<Values[Name]>;
};

/** The fields of a module, as a game reads and assigns them. */
export type Writable<Values> = Values extends { readonly blend: unknown }
  ? Fields<Omit<Values, 'intensity'>> & Intensity
  : Fields<Values>;
