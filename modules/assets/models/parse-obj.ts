/** The statements of an OBJ file. Points, lines, curves and materials are passed over. */
import { assetLimits, checkCount } from '../asset-limits';

export interface ObjFace {
  readonly line: number;
  /** For each corner, the places from 0 of its position, its UV and its normal. −1 stands for none. */
  readonly corners: number[];
}

/** A run of faces with one name and one material. */
export interface ObjGroup {
  name: string;
  readonly faces: ObjFace[];
}

export interface Obj {
  /** x, y and z, and perhaps a colour. */
  readonly v: number[][];
  readonly vt: number[][];
  readonly vn: number[][];
  readonly groups: ObjGroup[];
}

const defaultGroup = 'default';

export const damagedAt = (line: number, why: string): Error => new Error(`it is damaged: line ${line} ${why}`);

/** Commas never part values, so one is a decimal mark. */
const numberOf = (word: string): number => Number(word.replace(',', '.'));

/** Each with the number of its last line. A backslash at the end of a line continues it. */
function* statementsOf(text: string): Generator<[line: number, words: string[]]> {
  let [line, parts] = [0, [] as string[]];
  for (const [, content] of `${text}\n\n`.matchAll(/([^#\r\n]*)(?:#[^\r\n]*)?(?:\r\n?|\n)/gy)) {
    line++;
    const part = content.trim();
    parts.push(part.replace(/\\$/, ''));
    if (part.endsWith('\\')) continue;
    yield [line, parts.join(' ').trim().split(/\s+/)];
    parts = [];
  }
}

/** A negative number counts back from the last one so far. */
function cornersOf(words: string[], { v, vt, vn }: Obj, line: number): number[] {
  const corners: number[] = [];
  for (const word of words) {
    if (!/^[-+]?\d+(\/([-+]?\d+)?){0,2}$/.test(word)) throw damagedAt(line, `has "${word.slice(0, 40)}" for a corner`);
    const numbers = word.split('/');
    [v, vt, vn].forEach(({ length }, i) => {
      const number = Number(numbers[i] ?? 0);
      corners.push(Math.max(number < 0 ? length + number : number - 1, -1));
    });
  }
  return corners;
}

/** Throws the cause. */
export function parseObj(bytes: Uint8Array): Obj {
  if (bytes.subarray(0, 16).includes(0)) throw new Error('it is not UTF-8 text');
  const obj: Obj = { v: [], vt: [], vn: [], groups: [{ name: defaultGroup, faces: [] }] };
  let [triangles, isGrouped, hasMaterial] = [0, false, false];
  for (const [line, [first, ...words]] of statementsOf(new TextDecoder().decode(bytes))) {
    const keyword = first.toLowerCase();
    const group = obj.groups.at(-1)!;
    if (keyword === 'v') {
      const values = words.map(numberOf);
      if (![0, 1, 2].every((axis) => Number.isFinite(Math.fround(values[axis])))) {
        throw damagedAt(line, 'has a vertex that is not three numbers');
      }
      obj.v.push(values);
    } else if (keyword === 'vt' || keyword === 'vn') {
      obj[keyword].push(words.map(numberOf));
    } else if (keyword === 'f' && words.length >= 3) {
      checkCount((triangles += words.length - 2), assetLimits.triangles, 'triangles or more');
      group.faces.push({ line, corners: cornersOf(words, obj, line) });
    } else if (keyword === 'g' || keyword === 'o' || keyword === 'usemtl') {
      const isMaterial = keyword === 'usemtl';
      const name = isMaterial ? group.name : words.join(' ') || defaultGroup;
      // What comes before the first group belongs to it, and a group's first material starts no new run.
      if (isGrouped && (hasMaterial || !isMaterial)) obj.groups.push({ name, faces: [] });
      else group.name = name;
      [isGrouped, hasMaterial] = [true, isMaterial];
    }
  }
  return { ...obj, groups: obj.groups.filter(({ faces }) => faces.length > 0) };
}
