import ts from 'typescript';
import { type Edit, edited, walk } from '../short-names/edits.ts';

const isNumber = (node: ts.Node): boolean =>
  ts.isBinaryExpression(node)
    ? isNumber(node.left) && isNumber(node.right)
    : ts.isPrefixUnaryExpression(node)
      ? isNumber(node.operand)
      : ts.isNumericLiteral(node);

/** A bundle declares its constants and its variables alike, so only their uses tell them apart. */
function isWritten(use: ts.Node): boolean {
  const { parent } = use;
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === use && kind >= FirstAssignment && kind <= LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === PlusPlusToken || parent.operator === MinusMinusToken;
  const isPart =
    ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent) || ts.isPropertyAssignment(parent);
  return isPart && isWritten(parent);
}

/** Each top-level variable of a module that holds one number for good gives way to that number. */
export function withNumbersInlined(code: string): string {
  const file = ts.createSourceFile('chunk.js', code, ts.ScriptTarget.Latest, true);
  const host = { ...ts.createCompilerHost({}), getSourceFile: () => file };
  const checker = ts
    .createProgram([file.fileName], { allowJs: true, noLib: true, noResolve: true }, host)
    .getTypeChecker();

  const numbers = file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList: { declarations } }) => (declarations.length === 1 ? declarations : []))
    .filter(({ initializer }) => initializer && isNumber(initializer));
  const uses = new Map(numbers.map((each) => [each.name.getText(), [] as ts.Node[]]));
  const declared = new Set<ts.Node | undefined>(numbers);
  walk(file, (node) => {
    if (!ts.isIdentifier(node) || !uses.has(node.text) || numbers.some(({ name }) => name === node)) return;
    // These name the variable without being an expression, so it stays.
    if (ts.isExportSpecifier(node.parent) || ts.isShorthandPropertyAssignment(node.parent)) uses.delete(node.text);
    else if (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node) return;
    else if (!declared.has(checker.getSymbolAtLocation(node)?.valueDeclaration)) return;
    else if (isWritten(node)) uses.delete(node.text);
    else uses.get(node.text)!.push(node);
  });

  const edits = numbers.flatMap(({ name, initializer, parent }): Edit[] => {
    const places = uses.get(name.getText());
    if (!places) return [];
    const value = `(${initializer!.getText()})`;
    return [
      [parent.parent.getStart(), parent.parent.end, ''],
      ...places.map((use): Edit => [use.getStart(), use.end, value]),
    ];
  });
  return edited(code, edits);
}
