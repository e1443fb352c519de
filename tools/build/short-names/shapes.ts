import ts from 'typescript';
import { fileOf, isOurClass, isOurs, isReference } from './types.ts';

/** The property names of an object type. Types with the same names have one shape. */
export class Shape {
  readonly properties = new Map<string, Property>();
  /** Properties are looked up through a type of this shape. */
  isRead = false;
  /** One of our classes has this shape. */
  isInstance = false;
  /** What is spread into an object of this shape, along with any properties that its type does not list. */
  readonly sources = new Set<Shape>();

  constructor(readonly required: readonly string[]) {}

  /** TypeScript lets a value pass as a type only if it has every property that the type requires. */
  canPassAs({ required }: Shape): boolean {
    return required.length <= this.properties.size && required.every((name) => this.properties.has(name));
  }

  join(other: Shape): void {
    if (other.properties.size < this.properties.size) return other.join(this);
    for (const [name, property] of this.properties) other.properties.get(name)?.join(property);
  }
}

/** A property of one shape. Those that can be the same property at run time are joined, and get one name. */
export class Property {
  /** Something other than the renamed code knows it by its name. */
  isKept = false;
  /** It can be read from or put on whatever passes as one of these, which need not list it. */
  readonly visits = new Set<Shape>();
  #parent: Property = this;

  constructor(
    readonly name: string,
    readonly shape: Shape,
  ) {}

  /** Stands for all that are joined with it. */
  get root(): Property {
    return this.#parent === this ? this : (this.#parent = this.#parent.root);
  }

  join(other: Property): void {
    other.root.#parent = this.root;
  }
}

const isOptional = ({ flags }: ts.Symbol): boolean => (flags & ts.SymbolFlags.Optional) !== 0;

const memberFlags = ts.SymbolFlags.Property | ts.SymbolFlags.Method | ts.SymbolFlags.Accessor;

/** Not so a library's property, or one whose name comes from a string, as in `Record<'a', T>`. */
function isRenamable({ flags, declarations = [] }: ts.Symbol): boolean {
  const isPlain = (node: ts.Declaration): boolean =>
    isOurs(node) && ts.getNameOfDeclaration(node)?.kind === ts.SyntaxKind.Identifier;
  return (flags & memberFlags) !== 0 && declarations.length > 0 && declarations.every(isPlain);
}

/** Every shape that has been asked for. */
export class Shapes {
  /** Of the files that are used as objects. Their exports get a short name beside their own. */
  readonly ofFiles = new Map<ts.SourceFile, Shape>();
  readonly #checker: ts.TypeChecker;
  readonly #byNames = new Map<string, Shape>();
  readonly #byType = new Map<ts.Type, Shape>();
  readonly #narrowings: [from: Shape, to: Shape][] = [];

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  get all(): Shape[] {
    return [...this.#byNames.values()];
  }

  get properties(): Property[] {
    return this.all.flatMap(({ properties }) => [...properties.values()]);
  }

  /** One for each kind of object that a value of this type can be. */
  of(type: ts.Type): Shape[] {
    if (type.isUnion()) return type.types.flatMap((each) => this.of(each));
    if (type.flags & (ts.TypeFlags.VoidLike | ts.TypeFlags.Null | ts.TypeFlags.Never)) return [];
    const apparent = this.#checker.getApparentType(type);
    if (apparent.isUnion()) return this.of(apparent);
    const declared = isReference(apparent) ? apparent.target : apparent;
    return [this.#byType.get(declared) ?? this.#add(declared)];
  }

  #add(type: ts.Type): Shape {
    const symbols = this.#checker.getPropertiesOfType(type);
    const key = String(symbols.map((symbol) => symbol.name + (isOptional(symbol) ? '?' : '')).sort());
    const shape = this.#byNames.get(key) ?? new Shape(symbols.flatMap((each) => (isOptional(each) ? [] : each.name)));
    this.#byNames.set(key, shape);
    this.#byType.set(type, shape);
    shape.isInstance ||= isOurClass(type);
    const file = fileOf(type);
    if (file) this.ofFiles.set(file, shape);
    for (const symbol of symbols) {
      const property = shape.properties.get(symbol.name) ?? new Property(symbol.name, shape);
      shape.properties.set(symbol.name, property);
      property.isKept ||= !file && !isRenamable(symbol);
      if (isOptional(symbol)) property.visits.add(shape);
    }
    if (type.isIntersection()) for (const part of type.types.flatMap((part) => this.of(part))) shape.join(part);
    return shape;
  }

  /**
   * Notes that a value is taken to have a shape without proof: by an assertion, or as the parameter of a method. It can
   * then be anything that passes as `from`.
   */
  narrow(from: Shape, to: Shape): void {
    this.#narrowings.push([from, to]);
    for (const [name, property] of to.properties) if (!from.properties.has(name)) property.visits.add(from);
  }

  /** Joins the properties of one name wherever one shape can be read as the other, however a value might get there. */
  joinAlike(): void {
    const byName = new Map<string, Property[]>();
    for (const each of this.properties) (byName.get(each.name) ?? byName.set(each.name, []).get(each.name)!).push(each);
    const read = this.all.filter(({ isRead }) => isRead).map((shape) => [shape, shape]);
    for (const [from, to] of [...read, ...this.#narrowings])
      for (const [name, property] of to.properties)
        for (const other of byName.get(name)!)
          if (other.root !== property.root && other.shape.canPassAs(from)) property.join(other);
  }
}
