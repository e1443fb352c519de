import ts from 'typescript';
import type { Shapes } from './shapes.ts';
import {
  argumentsOf,
  choicesOf,
  fileOf,
  isForeign,
  isGeneric,
  isKey,
  isOfLiteral,
  isOurClass,
  isOurs,
  isReference,
  mayBeObject,
  parametersIn,
  signaturesOf,
} from './types.ts';

/**
 * How much of a value is known by name.
 * - `names`: its own properties.
 * - `data`: its plain objects and arrays, at any depth.
 * - `foreign`: also what its functions take and give. Other code made it, so it holds no instance of ours.
 * - `public`: all that its types can reach, but for private members.
 */
const reaches = ['names', 'data', 'foreign', 'public'] as const;
type Reach = (typeof reaches)[number];

const isPrivate = ({ valueDeclaration }: ts.Symbol): boolean =>
  !!valueDeclaration &&
  (ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0;

const isReached = (symbol: ts.Symbol, owner: ts.Type, reach: Reach): boolean =>
  !isOurClass(owner) || reach === 'names' || (reach === 'public' && !isPrivate(symbol));

/** Listing a value's properties also shows those that its type leaves out. */
const showsActual = (type: ts.Type, reach: Reach): boolean =>
  isGeneric(type) || isKey(type) || reach === 'names' || reach === 'data';

/** Marks the properties that must keep their names. */
export class Exposure {
  readonly #exposed = new Map(reaches.map((reach) => [reach, new Set<ts.Type>()]));
  /** The types of the values that have been seen as each type. */
  readonly #actual = new Map<ts.Type, Set<ts.Type>>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly shapes: Shapes,
  ) {}

  expose(type: ts.Type, reach: Reach): void {
    const { checker } = this;
    if (!mayBeObject(type) || this.#exposed.get(reach)!.has(type)) return;
    this.#exposed.get(reach)!.add(type);
    const next = (part: ts.Type): void => this.expose(part, reach);
    if (showsActual(type, reach)) this.#actual.get(type)?.forEach(next);
    if (type.isUnionOrIntersection()) return type.types.forEach(next);
    parametersIn(type).forEach(next);
    if (isGeneric(type)) return next(checker.getBaseConstraintOfType(type) ?? type);
    this.bindArguments(type);
    const shapes = this.shapes.of(type);
    if (isForeign(type)) return reach === 'names' ? undefined : argumentsOf(checker, type).forEach(next);
    for (const shape of shapes) shape.isRead ||= !isOfLiteral(type) && shape.required.length > 0;
    for (const symbol of type.getProperties()) if (isReached(symbol, type, reach)) this.keep(symbol, type, reach);
    if (reach === 'names') return;
    for (const entry of checker.getIndexInfosOfType(type)) next(entry.type);
    if (reach === 'data' || (reach === 'foreign' && isOurClass(type))) return;
    for (const signature of signaturesOf(type)) {
      for (const parameter of signature.parameters) next(checker.getTypeOfSymbol(parameter));
      next(signature.getReturnType());
    }
  }

  /** Exposes one property. */
  keep(symbol: ts.Symbol, owner: ts.Type, reach: Reach): void {
    if (reach !== 'data' || !fileOf(owner)) this.#keepName(symbol.name, owner);
    if (reach !== 'names' && (symbol.declarations?.some(isOurs) ?? true))
      this.expose(this.checker.getTypeOfSymbol(symbol), reach);
  }

  /** Keeps the properties that a key of this type can name. */
  index(owner: ts.Type, key: ts.Type): void {
    for (const each of choicesOf(this.checker.getBaseConstraintOfType(key) ?? key)) {
      if (each.isStringLiteral()) this.#keepName(each.value, owner);
      else if (!(each.flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.ESSymbolLike))) this.expose(owner, 'names');
    }
  }

  #keepName(name: string, owner: ts.Type): void {
    for (const { properties } of this.shapes.of(owner)) if (properties.has(name)) properties.get(name)!.isKept = true;
  }

  /** Whatever exposes `type`, earlier or later, then exposes `actual` too. */
  standsFor(type: ts.Type, actual: ts.Type): void {
    (this.#actual.get(type) ?? this.#actual.set(type, new Set()).get(type)!).add(actual);
    for (const reach of reaches)
      if (this.#exposed.get(reach)!.has(type) && showsActual(type, reach)) this.expose(actual, reach);
  }

  /** `standsFor`, for our own type parameters in a generic type. */
  bind(generic: ts.Type, actual: ts.Type): void {
    for (const parameter of generic.isTypeParameter() ? [generic] : parametersIn(generic))
      if (parameter.symbol?.declarations?.some(isOurs) && !isOurClass(parameter)) this.standsFor(parameter, actual);
  }

  bindArguments(type: ts.Type): void {
    if (!isReference(type) || isForeign(type)) return;
    argumentsOf(this.checker, type).forEach((actual, i) => this.bind(type.target.typeParameters![i], actual));
  }
}
