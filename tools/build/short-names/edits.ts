import ts from 'typescript';
import { parameterMark } from './parameter-mark.ts';

export type Edit = readonly [start: number, end: number, text: string];

export function walk(node: ts.Node, visit: (node: ts.Node) => void): void {
  visit(node);
  ts.forEachChild(node, (child) => walk(child, visit));
}

const replacing = (node: ts.Node, text: string): Edit => [node.getStart(), node.end, text];

/** Renames a property in one place, and leaves the name of any variable that goes with it. */
export function renaming(checker: ts.TypeChecker, name: ts.Identifier, short: string): Edit[] {
  const { parent, text } = name;
  const isShorthand = ts.isShorthandPropertyAssignment(parent) || (ts.isBindingElement(parent) && !parent.propertyName);
  if (!ts.isParameter(parent)) return [replacing(name, isShorthand ? `${short}: ${text}` : short)];
  const edits: Edit[] = [];
  walk(parent.parent, (node) => {
    if (!ts.isIdentifier(node) || node.text !== text) return;
    const isKey = ts.isShorthandPropertyAssignment(node.parent);
    const symbol = isKey ? checker.getShorthandAssignmentValueSymbol(node.parent) : checker.getSymbolAtLocation(node);
    if (node !== name && !(symbol?.valueDeclaration === parent && symbol.flags & ts.SymbolFlags.Variable)) return;
    // The key may get a name of its own, so this goes after whatever replaces it.
    edits.push([node.end, node.end, parameterMark + short]);
    if (isKey) edits.push([node.getStart(), node.getStart() + 1, `${text}: ${text[0]}`]);
  });
  return edits;
}

/** Of two edits of one place, the one that replaces more holds. What is inserted follows it. */
export function edited(text: string, edits: readonly Edit[]): string {
  const letters = text.split('');
  const replacements = edits.filter(([start, end]) => end > start).sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  for (const [start, end, text] of replacements) letters.fill('', start, end)[start] = text;
  for (const [start, end, text] of edits) if (end === start) letters[start - 1] += text;
  return letters.join('');
}
