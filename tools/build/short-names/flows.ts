/** Finds each place in the code where a value changes its type, or is read by a computed name. */
import ts from 'typescript';
import type { Conversions } from './conversions.ts';
import type { Exposure } from './exposure.ts';
import { isOurs } from './types.ts';

const { SyntaxKind } = ts;
const choosing = [SyntaxKind.QuestionQuestionToken, SyntaxKind.BarBarToken, SyntaxKind.AmpersandAmpersandToken];

const isAssignment = ({ kind }: ts.Node): boolean =>
  kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;

/** `x as unknown as T` says nothing more than `x as T`. */
const withoutAssertions = (node: ts.Expression): ts.Expression =>
  ts.isAsExpression(node) || ts.isParenthesizedExpression(node) ? withoutAssertions(node.expression) : node;

/** Its type lists every property that it has. */
export const isWhole = (node: ts.Node): boolean =>
  ts.isObjectLiteralExpression(node) && !node.properties.some(ts.isSpreadAssignment);

/** The name of a function of `Object` or `Reflect`. */
export function reflectionOf({ expression }: ts.CallExpression | ts.NewExpression): string | undefined {
  const isOne = ts.isPropertyAccessExpression(expression) && /^(Object|Reflect)$/.test(expression.expression.getText());
  return isOne ? expression.name.text : undefined;
}

export function flowsIn(
  checker: ts.TypeChecker,
  conversions: Conversions,
  exposure: Exposure,
): (node: ts.Node) => void {
  const typeOf = (node: ts.Node): ts.Type => checker.getTypeAtLocation(node);

  function give(value: ts.Expression | undefined, to?: ts.Type): void {
    if (!value || ts.isLiteralExpression(value)) return;
    const target = to ?? checker.getContextualType(value);
    if (target) conversions.follow(typeOf(value), target);
  }

  function giveBack(value: ts.Expression | undefined, from: ts.SignatureDeclaration): void {
    if (!value) return;
    const type = checker.getSignatureFromDeclaration(from)!.getReturnType();
    const awaited = (type: ts.Type): ts.Type => checker.getAwaitedType(type) ?? type;
    if (ts.getCombinedModifierFlags(from) & ts.ModifierFlags.Async)
      conversions.follow(awaited(typeOf(value)), awaited(type));
    else give(value, type);
  }

  /** The checker drops a choice whose type is a subtype of another's. */
  function merge(whole: ts.Expression, choices: readonly ts.Expression[]): void {
    const type = ts.isArrayLiteralExpression(whole) ? typeOf(whole).getNumberIndexType() : typeOf(whole);
    if (type && type.flags & ts.TypeFlags.StructuredType) for (const choice of choices) give(choice, type);
  }

  function call(node: ts.CallExpression | ts.NewExpression): void {
    const values = node.arguments ?? [];
    const reflection = reflectionOf(node);
    if (/^(values|freeze|create)$/.test(reflection ?? '') || node.expression.kind === SyntaxKind.ImportKeyword) return;
    if (reflection === 'assign' && !values.some(ts.isSpreadElement))
      return values.slice(1).forEach((value) => conversions.assert(typeOf(values[0]), typeOf(value)));
    if (reflection) exposure.expose(typeOf(values[0]), 'names');
    if (reflection === 'keys') return;
    for (const value of values) give(value);
    const signature = checker.getResolvedSignature(node)!;
    const actual = checker.getTypeArgumentsForResolvedSignature(signature);
    if (!actual || !signature.declaration || ts.isJSDocSignature(signature.declaration)) return;
    checker.getSignatureFromDeclaration(signature.declaration)!.typeParameters?.forEach((parameter, i) => {
      const constraint = parameter.getConstraint();
      if (isOurs(signature.declaration!)) exposure.bind(parameter, actual[i]);
      else if (constraint && !(constraint.flags & ts.TypeFlags.Union)) conversions.follow(actual[i], constraint);
    });
  }

  function inherit(node: ts.ClassLikeDeclaration): void {
    const instance = checker.getDeclaredTypeOfSymbol(checker.getTypeAtLocation(node).symbol);
    for (const base of node.heritageClauses?.flatMap(({ types }) => types) ?? []) {
      const type = typeOf(base);
      conversions.follow(instance, type);
      // A library's class has members that its types leave out.
      if (type.symbol?.flags & ts.SymbolFlags.Class && !isOurs(type.symbol.declarations![0]))
        exposure.expose(instance, 'names');
    }
  }

  function overload(node: ts.FunctionDeclaration | ts.MethodDeclaration): void {
    const own = checker.getSignatureFromDeclaration(node)!;
    for (const declared of typeOf(node).getCallSignatures()) {
      declared.parameters.forEach((_, i) =>
        conversions.follow(declared.getTypeParameterAtPosition(i), own.getTypeParameterAtPosition(i)),
      );
      conversions.assert(own.getReturnType(), declared.getReturnType());
    }
  }

  function assertion(node: ts.AsExpression): void {
    if (ts.isConstTypeReference(node.type) || ts.isAsExpression(node.parent)) return;
    const value = withoutAssertions(node.expression);
    if (isWhole(value)) give(value, typeOf(node));
    // Its values are ours, and were followed on their way in.
    else if (ts.isCallExpression(value) && reflectionOf(value) === 'fromEntries')
      exposure.expose(typeOf(node), 'names');
    // It has the properties of its prototype.
    else if (ts.isCallExpression(value) && reflectionOf(value) === 'create')
      conversions.assert(typeOf(value.arguments[0]), typeOf(node));
    else conversions.assert(typeOf(value), typeOf(node));
  }

  const mayOverload = (node: ts.Node): node is ts.FunctionDeclaration | ts.MethodDeclaration =>
    ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node);

  return (node) => {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) call(node);
    if (ts.isYieldExpression(node) || ts.isSatisfiesExpression(node)) give(node.expression);
    if (ts.isReturnStatement(node)) giveBack(node.expression, ts.findAncestor(node, ts.isFunctionLike)!);
    if (ts.isArrowFunction(node) && !ts.isBlock(node.body)) giveBack(node.body, node);
    if ((ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) && node.type)
      give(node.initializer, typeOf(node.type));
    if ((ts.isParameter(node) || ts.isBindingElement(node)) && node.initializer) give(node.initializer, typeOf(node));
    if (ts.isConditionalExpression(node)) merge(node, [node.whenTrue, node.whenFalse]);
    if (ts.isArrayLiteralExpression(node) && !checker.isTupleType(typeOf(node))) merge(node, node.elements);
    if (ts.isBinaryExpression(node) && isAssignment(node.operatorToken)) give(node.right);
    if (ts.isBinaryExpression(node) && choosing.includes(node.operatorToken.kind)) merge(node, [node.left, node.right]);
    if (ts.isAsExpression(node)) assertion(node);
    if (ts.isTypePredicateNode(node) && node.type)
      conversions.assert(typeOf(node.parameterName), checker.getTypeFromTypeNode(node.type));
    if (ts.isForInStatement(node)) exposure.expose(typeOf(node.expression), 'names');
    if (ts.isElementAccessExpression(node)) exposure.index(typeOf(node.expression), typeOf(node.argumentExpression));
    if (ts.isBindingElement(node) && node.propertyName && ts.isComputedPropertyName(node.propertyName))
      exposure.index(typeOf(node.parent), typeOf(node.propertyName.expression));
    if (ts.isClassLike(node)) inherit(node);
    if (mayOverload(node) && checker.isImplementationOfOverload(node)) overload(node);
  };
}
