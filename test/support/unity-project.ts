/** Small Unity projects in memory, written as Unity writes them. */
import { allSystems } from '../../modules/format/effect';
import { importPrefab } from '../../modules/authoring/unity/import/import-prefab';
import { filesInMemory } from '../../modules/authoring/unity/import/project';
import { formatNotes } from '../../modules/base/report';

export type Files = Record<string, string | Uint8Array>;

export const header = '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n';
export const sceneHeader = `${header}--- !u!104 &2\nRenderSettings:\n  m_Fog: 0\n`;
export const guid = (digit: number) => String(digit).repeat(32);
export const external = (digit: number, fileID: number | string = 2100000) =>
  `{fileID: ${fileID}, guid: ${guid(digit)}, type: 3}`;
export const builtin = (fileID: number) => `{fileID: ${fileID}, guid: 0000000000000000f000000000000000, type: 0}`;

export function asset(path: string, digit: number, content: string | Uint8Array, settings = ''): Files {
  return { [path]: content, [`${path}.meta`]: `fileFormatVersion: 2\nguid: ${guid(digit)}\n${settings}\n` };
}

export function document(type: string, id: number | string, ...lines: string[]) {
  return `--- !u!1 &${id}\n${type}:\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

interface ObjectParts {
  parent?: number | string;
  active?: boolean;
  transform?: string[];
  /** With none, it has no ParticleSystem. */
  system?: string[];
  renderer?: string[];
}

/** Its transform has the id + 1, its system + 2 and its renderer + 3. */
export function gameObject(
  id: number,
  name: string,
  { parent = 0, active = true, transform = [], system, renderer = [] }: ObjectParts,
) {
  const owner = `m_GameObject: {fileID: ${id}}`;
  return [
    document('GameObject', id, `m_Name: ${name}`, `m_IsActive: ${Number(active)}`),
    document('Transform', id + 1, owner, `m_Father: {fileID: ${parent}}`, ...transform),
    system &&
      document(
        'ParticleSystem',
        id + 2,
        owner,
        'serializedVersion: 8',
        'scalingMode: 1',
        'InitialModule: {enabled: 1}',
        ...system,
      ),
    system &&
      document(
        'ParticleSystemRenderer',
        id + 3,
        owner,
        'serializedVersion: 6',
        `m_Materials: [${builtin(10306)}]`,
        ...renderer,
      ),
  ].join('');
}

export function instance(
  id: number,
  source: number,
  parent: number,
  overrides: [target: number | string, path: string, value: unknown][] = [],
  more = '',
) {
  const rows = overrides.map(([target, path, value]) => {
    const isReference = String(value).startsWith('{');
    return `{target: ${external(source, target)}, propertyPath: "${path}", value: "${isReference ? '' : value}", objectReference: ${isReference ? value : '{fileID: 0}'}}`;
  });
  const changes = `m_Modification: {m_TransformParent: {fileID: ${parent}}, m_Modifications: [${rows}], ${more}}`;
  return document('PrefabInstance', id, changes, `m_SourcePrefab: ${external(source, 100100000)}`);
}

export function material(
  shader: string,
  { floats = '', colors = '', texture = '{fileID: 0}', slot = '_MainTex', name = 'Paint' } = {},
) {
  const saved = `m_SavedProperties: {m_TexEnvs: [{${slot}: {m_Texture: ${texture}}}], m_Floats: [{${floats}}], m_Colors: [{${colors}}]}`;
  return header + document('Material', 2100000, `m_Name: ${name}`, `m_Shader: ${shader}`, saved);
}

const bytesOf = (content: string | Uint8Array) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

export const contentsOf = (files: Files) =>
  new Map(Object.entries(files).map(([path, content]) => [path, bytesOf(content)]));
export const inMemory = (files: Files) => filesInMemory(contentsOf(files));

export async function importFrom(files: Files, path = 'fx.prefab') {
  const imported = await importPrefab(inMemory(files), path, bytesOf(files[path]), 'files');
  return {
    ...imported,
    systems: allSystems(imported.effect).map(({ system }) => system),
    report: formatNotes(imported.notes),
  };
}

export const painted = `m_Materials: [${external(1)}]`;
export const urpParticles = '{fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46, type: 3}';

/** A prefab of one system, whose material is the asset with the digit 1. Gives the import and the system's modules. */
export async function importSystem(files: Files, renderer = [painted], system: string[] = []) {
  const imported = await importFrom({ 'fx.prefab': header + gameObject(10, 'A', { system, renderer }), ...files });
  return { ...imported, ...imported.systems[0] };
}
