import type { Given } from '../fields/values';

/** The entries of a list may leave fields to their defaults. */
type Assigned<T> = T extends readonly (infer Entry extends object)[] ? readonly Partial<Given<Entry>>[] : Given<T>;

/**
 * Fields that are read as arrays, and may be assigned an engine's vectors and colours too. TypeScript can give a property
 * two types only by its name. A field that is not named here is read as either.
 */
// prettier-ignore
interface Accessors<T> {
  boxThickness: { get boxThickness(): T; set boxThickness(value: Assigned<T>) };
  bursts: { get bursts(): T; set bursts(value: Assigned<T>) };
  center: { get center(): T; set center(value: Assigned<T>) };
  colliders: { get colliders(): T; set colliders(value: Assigned<T>) };
  color: { get color(): T; set color(value: Assigned<T>) };
  colorOverLifetime: { get colorOverLifetime(): T; set colorOverLifetime(value: Assigned<T>) };
  colorOverTrail: { get colorOverTrail(): T; set colorOverTrail(value: Assigned<T>) };
  direction: { get direction(): T; set direction(value: Assigned<T>) };
  distortionScroll: { get distortionScroll(): T; set distortionScroll(value: Assigned<T>) };
  edgeColor: { get edgeColor(): T; set edgeColor(value: Assigned<T>) };
  flip: { get flip(): T; set flip(value: Assigned<T>) };
  forceFields: { get forceFields(): T; set forceFields(value: Assigned<T>) };
  glowColor: { get glowColor(): T; set glowColor(value: Assigned<T>) };
  hitWeights: { get hitWeights(): T; set hitWeights(value: Assigned<T>) };
  insideColor: { get insideColor(): T; set insideColor(value: Assigned<T>) };
  offset: { get offset(): T; set offset(value: Assigned<T>) };
  pivot: { get pivot(): T; set pivot(value: Assigned<T>) };
  position: { get position(): T; set position(value: Assigned<T>) };
  pullPoint: { get pullPoint(): T; set pullPoint(value: Assigned<T>) };
  rotation: { get rotation(): T; set rotation(value: Assigned<T>) };
  scale: { get scale(): T; set scale(value: Assigned<T>) };
  scroll: { get scroll(): T; set scroll(value: Assigned<T>) };
  startColor: { get startColor(): T; set startColor(value: Assigned<T>) };
  subEmitters: { get subEmitters(): T; set subEmitters(value: Assigned<T>) };
  tiling: { get tiling(): T; set tiling(value: Assigned<T>) };
  tint: { get tint(): T; set tint(value: Assigned<T>) };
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
