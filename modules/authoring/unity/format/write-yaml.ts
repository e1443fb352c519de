/** Unity reads only the YAML that it writes: vectors and references in braces, and lists that are not indented. */
import { isRecord } from '../../../fields/schema';
import type { Raw } from './raw';

const classIds = {
  GameObject: 1,
  Transform: 4,
  Material: 21,
  BoxCollider: 65,
  Light: 108,
  SphereCollider: 135,
  CapsuleCollider: 136,
  ParticleSystem: 198,
  ParticleSystemRenderer: 199,
};

export interface WrittenObject {
  readonly type: keyof typeof classIds;
  readonly id: number | string;
  readonly data: Raw;
}

function scalar(value: unknown): string {
  if (Number.isInteger(value)) return String(value);
  if (typeof value !== 'string') return String(Number(Number(value).toPrecision(9)));
  return /^(-?\w([\w ()-]*[\w)])?)?$/.test(value) ? value : JSON.stringify(value);
}

function inline(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.length === 0 ? '[]' : undefined;
  if (!isRecord(value)) return scalar(value);
  const members = Object.entries(value);
  const isFlat = members.every(
    ([name, member]) => /^([xyzwrgba]|fileID|guid|type)$/.test(name) && typeof member !== 'object',
  );
  return isFlat ? `{${members.map(([name, member]) => `${name}: ${scalar(member)}`).join(', ')}}` : undefined;
}

export function writeYaml(data: Raw, indent = ''): string {
  const item = (value: unknown): string => {
    const flat = inline(value);
    return `${indent}- ${flat === undefined ? writeYaml(value as Raw, `${indent}  `).trimStart() : `${flat}\n`}`;
  };
  const lines = Object.entries(data).map(([name, value]) => {
    const flat = inline(value);
    if (flat !== undefined) return `${indent}${name}: ${flat}\n`;
    return `${indent}${name}:\n${Array.isArray(value) ? value.map(item).join('') : writeYaml(value as Raw, `${indent}  `)}`;
  });
  return lines.join('');
}

const everyObject = {
  m_ObjectHideFlags: 0,
  m_CorrespondingSourceObject: { fileID: 0 },
  m_PrefabInstance: { fileID: 0 },
  m_PrefabAsset: { fileID: 0 },
};

export function writeDocuments(objects: readonly WrittenObject[]): string {
  const documents = objects.map(
    ({ type, id, data }) => `--- !u!${classIds[type]} &${id}\n${writeYaml({ [type]: { ...everyObject, ...data } })}`,
  );
  return `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${documents.join('')}`;
}
