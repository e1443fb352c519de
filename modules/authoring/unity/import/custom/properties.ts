/** A material's properties, and what its shader's source tells of them. */
import { isRecord } from '../../../../fields/schema';
import { numberAt, numbersAt, type Reference, referenceAt } from '../../format/raw';
import type { MaterialFile } from '../material-file';

/** Shader Graph and Amplify make up names such as these, and only the label tells what they are for. */
const madeUp = /^_?(texture2d|vector[1-4]|color|boolean|float|texturesample|texture|vector)_?([\da-f]{6,}|\d{1,2})$/i;

export const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');

function labelsIn(source: string): Map<string, string> {
  const inCode = [...source.matchAll(/\b(\w{1,80})\s?\(\s?"([^"\n]{1,80})"\s?,/g)].map(([, name, label]) => [
    name,
    label,
  ]);
  // Before version 10, a graph is JSON within a JSON string.
  const inGraph = source
    .replaceAll('\\"', '"')
    .split('"m_Name": "')
    .flatMap((text) =>
      [...text.slice(0, 600).matchAll(/ReferenceName": "(\w+)"/g)].map(([, name]) => [
        name,
        text.slice(0, text.indexOf('"')),
      ]),
    );
  return new Map([...inCode, ...inGraph] as [string, string][]);
}

export class Properties {
  /** Those that the shader has, where its source tells. Textures are only those that are set. */
  readonly textures: string[];
  readonly floats: string[];
  readonly vectors: string[];
  private readonly labels: Map<string, string>;

  constructor(
    readonly file: MaterialFile,
    /** Empty where the project lacks it. */
    readonly source: string,
  ) {
    const words = new Set(source.match(/\w+/g));
    this.labels = labelsIn(source);
    const inUse = (name: string): boolean => /^\w{1,80}$/.test(name) && (source === '' || words.has(name));
    this.textures = Object.keys(file.textures).filter((name) => inUse(name) && this.reference(name));
    this.floats = Object.keys(file.floats).filter(inUse);
    this.vectors = Object.keys(file.colors).filter((name) => inUse(name) && isRecord(file.colors[name]));
  }

  /** In lower case, with only its letters and digits. */
  meaning(name: string): string {
    return squashed((madeUp.test(name) && this.labels.get(name)) || name);
  }

  has(...names: string[]): boolean {
    const { floats, colors, textures } = this.file;
    return names.every((name) => [floats, colors, textures].some((group) => Object.hasOwn(group, name)));
  }

  isOn(keyword: string): boolean {
    return this.file.keywords.includes(keyword);
  }

  number(name: string | undefined, absent = 0): number {
    const value = name === undefined ? absent : numberAt(this.file.floats, name, absent);
    return Number.isFinite(value) ? value : absent;
  }

  vector(name: string, absent = [0, 0, 0, 0]): number[] {
    return numbersAt(this.file.colors, name, 'rgba', absent).map((value) => (Number.isFinite(value) ? value : 0));
  }

  reference(slot: string): Reference | undefined {
    return referenceAt(this.file.textures[slot], 'm_Texture');
  }

  /** The statements of its source that use a name. */
  statementsWith(name: string): string[] {
    const word = new RegExp(`\\b${name}\\b`);
    return this.source.split(';').filter((text) => text.length < 2000 && word.test(text));
  }
}
