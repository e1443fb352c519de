import ts from 'typescript';
import { isWhole, reflectionOf } from './flows.ts';
import type { Property, Shape, Shapes } from './shapes.ts';
import { choicesOf } from './types.ts';

/** A place where the code names a property. */
export interface Use {
  readonly name: ts.Identifier;
  readonly property: Property;
}

/** The language reads these without being told. */
const protocols = ['then', 'next', 'done', 'value', 'return', 'throw', 'toJSON', 'toString', 'valueOf', 'constructor'];

const isDictionary = (type: ts.Type): boolean => type.getStringIndexType() !== undefined;

function isAssignedTo(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent))
    return parent.left === node && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (ts.isForOfStatement(parent)) return parent.initializer === node;
  const isPart = ts.isPropertyAssignment(parent) || ts.isArrayLiteralExpression(parent);
  return (isPart || ts.isObjectLiteralExpression(parent)) && isAssignedTo(parent);
}

/** Finds each place where the code names a property. */
export class Uses {
  readonly all: Use[] = [];
  /** Names that stay wherever they are, since some use of them has no type to go by. */
  readonly #keptNames = new Set(protocols);
  readonly #keptInInstances = new Set<string>();
  readonly #checker: ts.TypeChecker;
  readonly #shapes: Shapes;

  constructor(checker: ts.TypeChecker, shapes: Shapes) {
    this.#checker = checker;
    this.#shapes = shapes;
  }

  /** These can be asked of any object. */
  get untypedNames(): Set<string> {
    return new Set([...this.#keptNames, ...this.#keptInInstances]);
  }

  isUntyped({ name, shape }: Property): boolean {
    return this.#keptNames.has(name) || (shape.isInstance && this.#keptInInstances.has(name));
  }

  visit(node: ts.Node): void {
    const checker = this.#checker;
    if (ts.isPropertyAccessExpression(node))
      this.#add([node.name], checker.getTypeAtLocation(node.expression), !this.#isExact(node.expression));
    else if (ts.isObjectBindingPattern(node)) {
      const named = node.elements.filter(({ dotDotDotToken }) => !dotDotDotToken);
      const names = named.map(({ propertyName, name }) => propertyName ?? name);
      this.#add(names, checker.getTypeAtLocation(node), true);
      for (const rest of node.elements) if (rest.dotDotDotToken) this.#copy(node, checker.getTypeAtLocation(rest));
    } else if (ts.isObjectLiteralExpression(node)) {
      const type = isAssignedTo(node) ? checker.getTypeOfAssignmentPattern(node) : checker.getTypeAtLocation(node);
      const names = node.properties.flatMap(({ name }) => name ?? []);
      this.#add(names, type, isAssignedTo(node));
      for (const part of node.properties) if (ts.isSpreadAssignment(part)) this.#copy(part.expression, type);
    } else if (ts.isClassLike(node)) this.#addMembers(node);
    else if (ts.isCallExpression(node) && reflectionOf(node) === 'assign') this.#assign(node);
    else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword)
      this.#lookUp(node.left, node.right);
    else if (ts.isElementAccessExpression(node)) this.#lookUp(node.argumentExpression, node.expression);
  }

  #addMembers(node: ts.ClassLikeDeclaration): void {
    const { symbol } = this.#checker.getTypeAtLocation(node);
    const [instance, statics] = [this.#checker.getDeclaredTypeOfSymbol(symbol), this.#checker.getTypeOfSymbol(symbol)];
    for (const member of node.members) {
      const isStatic = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static;
      if (member.name) this.#add([member.name], isStatic ? statics : instance);
      if (!ts.isConstructorDeclaration(member)) continue;
      for (const parameter of member.parameters)
        if (ts.isParameterPropertyDeclaration(parameter, member)) this.#add([parameter.name], instance);
    }
  }

  #assign(call: ts.CallExpression): void {
    const [target, ...sources] = call.arguments;
    const type = this.#checker.getTypeAtLocation(target);
    for (const source of sources) this.#copy(source, type);
    this.#shapes.of(this.#checker.getTypeAtLocation(call));
  }

  /** A value can have more properties than its type lists, and those are copied too. */
  #copy(source: ts.Node, target: ts.Type): void {
    const [type, isExact] = [this.#checker.getTypeAtLocation(source), this.#isExact(source)];
    for (const shape of this.#shapes.of(target)) {
      for (const given of isExact ? this.#shapes.of(type) : this.#read(type)) {
        given.join(shape);
        if (!isExact) shape.sources.add(given);
      }
      if (choicesOf(type).some((part) => isDictionary(part) || part.flags & ts.TypeFlags.Any))
        for (const property of shape.properties.values()) property.isKept = true;
    }
  }

  /** An object literal, or a constant that holds one and takes its type, can be nothing else. */
  #isExact(node: ts.Node): boolean {
    const declared = ts.isIdentifier(node) && this.#checker.getSymbolAtLocation(node)?.valueDeclaration;
    if (!declared || !ts.isVariableDeclaration(declared)) return isWhole(node);
    const isConstant = (ts.getCombinedNodeFlags(declared) & ts.NodeFlags.Const) !== 0;
    return isConstant && !declared.type && !!declared.initializer && isWhole(declared.initializer);
  }

  #read(type: ts.Type): Shape[] {
    const shapes = this.#shapes.of(type);
    for (const shape of shapes) shape.isRead = true;
    return shapes;
  }

  /** `key in owner` and `owner[key]`, for each string that the key can be. */
  #lookUp(given: ts.Expression, owner: ts.Expression): void {
    const type = this.#checker.getTypeAtLocation(given);
    for (const key of choicesOf(this.#checker.getBaseConstraintOfType(type) ?? type)) {
      if (!key.isStringLiteral()) continue;
      const ownerType = this.#checker.getTypeAtLocation(owner);
      const isTable = this.#isExact(owner) || this.#shapes.of(ownerType).every(({ required }) => required.length === 0);
      const shapes = isTable ? this.#shapes.of(ownerType) : this.#read(ownerType);
      const found = shapes.flatMap(({ properties }) => properties.get(key.value) ?? []);
      for (const property of found) property.isKept = true;
      if (found.length === 0) this.#lose(key.value, ownerType);
    }
  }

  /** For a name that a type does not list. What became `any`, `unknown` or a dictionary has kept its names, unless it is an instance. */
  #lose(name: string, owner: ts.Type): void {
    const entry = this.#checker.getNonNullableType(owner).getStringIndexType();
    if (entry && !(entry.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))) return;
    const isBlank = (type: ts.Type): boolean => isDictionary(type) || type.getProperties().length === 0;
    (choicesOf(owner).every(isBlank) ? this.#keptInInstances : this.#keptNames).add(name);
  }

  #add(names: readonly ts.Node[], owner: ts.Type, isRead = false): void {
    const shapes = isRead ? this.#read(owner) : this.#shapes.of(owner);
    for (const name of names) {
      if (ts.isStringLiteral(name)) this.#keptNames.add(name.text);
      if (!ts.isIdentifier(name)) continue;
      const found = shapes.flatMap(({ properties }) => properties.get(name.text) ?? []);
      if (found.length === 0 && isRead) this.#lose(name.text, owner);
      else if (found.length === 0 || found.length < shapes.length) this.#keptNames.add(name.text);
      for (const other of found) found[0].join(other);
      if (found.length > 0) this.all.push({ name, property: found[0] });
    }
  }
}
