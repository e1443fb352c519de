/** Strict JSON, with places in the text for messages. */
import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type { Path } from '../fields/validate';
import { limits } from '../limits';

/** Each level of systems is a list and an object, and a gradient's colour lies a few deeper. */
const deepestBracket = 2 * limits.nesting + 16;

export class TextError extends Error {
  constructor(
    readonly offset: number,
    reason: string,
  ) {
    super(reason);
  }
}

/** `JSON.parse` alone would name no line, and would drop the first of two fields with one name. */
export function parseJson(text: string): unknown {
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) > deepestBracket) {
      throw new TextError(
        offset,
        `the file nests deeper than the limit of ${limits.nesting} levels of systems allows.`,
      );
    }
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(name, offset) {
        const names = open[open.length - 1];
        if (names.has(name.toLowerCase())) throw new TextError(offset, `${JSON.stringify(name)} is given twice.`);
        names.add(name.toLowerCase());
      },
      onError(code, offset, length) {
        const cutShort = text.slice(offset + length).trim() === '' && !/[}\]]\s*$/.test(text.slice(offset));
        const words = printParseErrorCode(code)
          .replace(/\B(?=[A-Z])/g, ' ')
          .toLowerCase();
        throw new TextError(
          offset,
          cutShort ? 'the file ends too soon; it may be cut short.' : `not valid JSON: ${words}.`,
        );
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}

function childOf(node: Node, part: string | number): Node | undefined {
  if (node.type === 'array') return node.children?.[Number(part)];
  const property = node.children?.find(
    (child) => child.children?.[0].value.toLowerCase() === String(part).toLowerCase(),
  );
  return property?.children?.[1];
}

/** Where the value at `path` stands, or the nearest one around it. */
export function offsetOf(text: string, path: Path): number {
  return path.reduce((node: Node, part) => childOf(node, part) ?? node, parseTree(text)!).offset;
}

export function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `${lines.length}:${lines[lines.length - 1].length + 1}`;
}
