import ts from 'typescript';
import type { Exposure } from './exposure.ts';
import type { Shapes } from './shapes.ts';
import {
  argumentsOf,
  hasOpenKeys,
  isForeign,
  isGeneric,
  isKey,
  isOpaque,
  isOurClass,
  isOurs,
  isReference,
  mayBeObject,
  signaturesOf,
} from './types.ts';

const { Any, Unknown, Never } = ts.TypeFlags;

/** Types can go on for ever, as `A<T>` does if it has a member of type `A<T[]>`. */
const deepest = 24;

type Pair = readonly [from: ts.Type, to: ts.Type];

/** Follows a value from one type into another, part by part: to join their properties, and to see where types lose sight of it. */
export class Conversions {
  readonly #followed = new Map<ts.Type, Set<ts.Type>>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly shapes: Shapes,
    private readonly exposure: Exposure,
  ) {}

  follow(from: ts.Type, to: ts.Type, depth = 0): void {
    if (from === to || !mayBeObject(from)) return;
    if (to.flags & Never && depth === 0) return this.exposure.expose(from, 'data');
    const seen = this.#followed.get(from) ?? this.#followed.set(from, new Set()).get(from)!;
    if (!mayBeObject(to) || seen.has(to)) return;
    seen.add(to);
    if (depth > deepest) for (const type of [from, to]) this.exposure.expose(type, 'public');
    else for (const [a, b] of this.#step(from, to)) this.follow(a, b, depth + 1);
  }

  /** What an assertion adds to a type may be a property of anything. One that names a class of ours is believed. */
  assert(from: ts.Type, to: ts.Type): void {
    const { checker } = this;
    const known = checker.getNonNullableType(from);
    this.follow(from, to);
    if (to.isUnionOrIntersection()) return to.types.forEach((each) => this.assert(known, each));
    if (!(to.flags & ts.TypeFlags.Object) || isOurClass(to) || known === to) return;
    if (isForeign(to)) {
      const given = [...argumentsOf(checker, known), checker.getUnknownType()];
      return argumentsOf(checker, to).forEach((type, i) => this.assert(given[i < given.length - 1 ? i : 0], type));
    }
    const apparent = checker.getApparentType(known);
    for (const symbol of to.getProperties())
      if (!apparent.getProperty(symbol.name)) this.exposure.keep(symbol, to, 'foreign');
  }

  /** Notes what this pair says, and gives the pairs inside it. */
  #step(from: ts.Type, to: ts.Type): Pair[] {
    const { checker, exposure } = this;
    if (isKey(to)) exposure.standsFor(to, from);
    else if (from.isUnion() && !(isKey(from) && isOpaque(to))) return from.types.map((each) => [each, to]);
    else if (to.isUnion()) return this.#choicesFor(from, to).map((each) => [from, each]);
    else {
      if (isGeneric(to)) exposure.bind(to, from);
      if (isGeneric(from)) exposure.bind(from, to);
      if (isOpaque(to)) exposure.expose(from, 'data');
      else if (isOpaque(from)) exposure.expose(to, 'foreign');
      else if (!isGeneric(from) && !isGeneric(to)) return this.#stepIntoObjects(from, to);
      else {
        const [a, b] = [from, to].map((type) => checker.getBaseConstraintOfType(type) ?? type);
        if (![a, b].some((type) => isGeneric(type) || isOpaque(type))) return [[a, b]];
      }
    }
    return [];
  }

  /** The members of a union that a value can become. If it passes as none, it is being narrowed. */
  #choicesFor(from: ts.Type, { types }: ts.UnionType): ts.Type[] {
    if (types.includes(from)) return [];
    const [value] = this.shapes.of(from);
    const objects = types.filter(mayBeObject);
    if (!value || isGeneric(from) || isOpaque(from)) return objects;
    const fitting = objects.filter((each) => this.shapes.of(each).some((type) => value.canPassAs(type)));
    return fitting.length > 0 ? fitting : objects;
  }

  #stepIntoObjects(from: ts.Type, to: ts.Type): Pair[] {
    const { checker, shapes, exposure } = this;
    for (const type of [from, to]) exposure.bindArguments(type);
    for (const value of shapes.of(from))
      for (const type of shapes.of(to)) {
        value.join(type);
        if (!value.canPassAs(type) && !isForeign(from) && !checker.isArrayLikeType(to)) shapes.narrow(value, type);
      }
    if (!isForeign(to) && !isOurClass(to) && !isOurClass(from)) exposure.standsFor(to, from);
    if (hasOpenKeys(to)) exposure.expose(from, 'names');
    if (hasOpenKeys(from)) exposure.expose(to, 'names');
    const isAlike = isReference(from) && isReference(to) && from.target === to.target;
    if (isAlike || (isForeign(from) && isForeign(to))) return this.#argumentPairs(from, to, isAlike);
    return [...this.#propertyPairs(from, to), ...this.#entryPairs(from, to), ...callPairs(from, to)];
  }

  #argumentPairs(from: ts.Type, to: ts.Type, isAlike: boolean): Pair[] {
    const { checker } = this;
    const [given, taken] = [argumentsOf(checker, from), argumentsOf(checker, to)];
    // The type of `new Map()` holds `any`, and the map nothing.
    if (isAlike && /^(Weak)?(Map|Set)$/.test(from.symbol?.name) && given.every(({ flags }) => flags & Any)) return [];
    if (isAlike || (checker.isTupleType(from) && checker.isTupleType(to) && given.length === taken.length))
      return given.map((type, i) => [type, taken[i]]);
    // The rest of `Iterable<T, any, any>` holds no items.
    const isItem = (type: ts.Type, i: number): boolean =>
      i === 0 || !(type.flags & (Any | Unknown)) || checker.isTupleType(to);
    return given.filter(isItem).flatMap((a) => taken.filter(isItem).map((b): Pair => [a, b]));
  }

  *#propertyPairs(from: ts.Type, to: ts.Type): Iterable<Pair> {
    const { checker } = this;
    for (const taken of to.getProperties()) {
      const given = from.getProperty(taken.name);
      if (given) yield [checker.getTypeOfSymbol(given), checker.getTypeOfSymbol(taken)];
      else if (isForeign(from) && !isOurClass(to)) this.exposure.keep(taken, to, 'foreign');
    }
  }

  *#entryPairs(from: ts.Type, to: ts.Type): Iterable<Pair> {
    const [givenEntry, takenEntry] = [from.getStringIndexType(), to.getStringIndexType()];
    if (takenEntry) for (const type of this.#listed(from)) yield [type, takenEntry];
    if (givenEntry) for (const type of this.#listed(to)) yield [givenEntry, type];
    const [givenItem, takenItem] = [from.getNumberIndexType(), to.getNumberIndexType()];
    if (givenItem && takenItem) yield [givenItem, takenItem];
  }

  /** For a value that is used as a dictionary: the types of its properties, whose names are then keys. */
  #listed(type: ts.Type): ts.Type[] {
    this.exposure.expose(type, 'names');
    const symbols = isForeign(type) ? [] : type.getProperties();
    return [...symbols.map((symbol) => this.checker.getTypeOfSymbol(symbol)), type.getStringIndexType() ?? []].flat();
  }
}

function* callPairs(from: ts.Type, to: ts.Type): Iterable<Pair> {
  for (const given of signaturesOf(from))
    for (const taken of signaturesOf(to)) {
      for (let i = 0; i < Math.min(given.parameters.length, taken.parameters.length); i++)
        yield [taken.getTypeParameterAtPosition(i), given.getTypeParameterAtPosition(i)];
      // A test, such as that of `filter`, may return anything.
      const isTest = taken.getReturnType().flags & Unknown && taken.declaration && !isOurs(taken.declaration);
      if (!isTest) yield [given.getReturnType(), taken.getReturnType()];
    }
}
