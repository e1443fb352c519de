import type { Given } from '../fields/values';

/**
 * Fields that are read as arrays, and may be assigned an engine's vectors and colours too. TypeScript can give a property
 * two types only by its name. A field that is not named here is read as either.
 */
// prettier-ignore
interface Accessors<T> {
  boxThickness: { get boxThickness(): T; set boxThickness(value: Given<T>) };
  center: { get center(): T; set center(value: Given<T>) };
  colliders: { get colliders(): T; set colliders(value: Given<T>) };
  color: { get color(): T; set color(value: Given<T>) };
  colorOverLifetime: { get colorOverLifetime(): T; set colorOverLifetime(value: Given<T>) };
  colorOverTrail: { get colorOverTrail(): T; set colorOverTrail(value: Given<T>) };
  direction: { get direction(): T; set direction(value: Given<T>) };
  distortionScroll: { get distortionScroll(): T; set distortionScroll(value: Given<T>) };
  edgeColor: { get edgeColor(): T; set edgeColor(value: Given<T>) };
  flip: { get flip(): T; set flip(value: Given<T>) };
  forceFields: { get forceFields(): T; set forceFields(value: Given<T>) };
  glowColor: { get glowColor(): T; set glowColor(value: Given<T>) };
  hitWeights: { get hitWeights(): T; set hitWeights(value: Given<T>) };
  insideColor: { get insideColor(): T; set insideColor(value: Given<T>) };
  offset: { get offset(): T; set offset(value: Given<T>) };
  pivot: { get pivot(): T; set pivot(value: Given<T>) };
  position: { get position(): T; set position(value: Given<T>) };
  pullPoint: { get pullPoint(): T; set pullPoint(value: Given<T>) };
  rotation: { get rotation(): T; set rotation(value: Given<T>) };
  scale: { get scale(): T; set scale(value: Given<T>) };
  scroll: { get scroll(): T; set scroll(value: Given<T>) };
  startColor: { get startColor(): T; set startColor(value: Given<T>) };
  tiling: { get tiling(): T; set tiling(value: Given<T>) };
  tint: { get tint(): T; set tint(value: Given<T>) };
}

type Named = keyof Accessors<unknown>;

/** The intersection of each named field's accessors. */
type AccessorsOf<Values> = {
  [Name in keyof Values & Named]: (one: Accessors<Values[Name]>[Name]) => void;
}[keyof Values & Named] extends (all: infer All) => void
  ? All
  : never;

/** The fields of a module, as a game reads and assigns them. */
export type Writable<Values> = AccessorsOf<Values> & {
  -readonly [Name in Exclude<keyof Values, Named>]: Given<Values[Name]>;
};
