/** A `.mat` file, in any of its three layouts, with what a variant inherits. */
import { isRecord } from '../../../fields/schema';
import { at, listAt, type Raw, type Reference, referenceAt, textAt } from '../format/raw';
import { unityLimits } from '../limits';
import type { Project } from './project';

export interface MaterialFile {
  readonly name: string;
  readonly shader?: Reference;
  readonly keywords: readonly string[];
  readonly textures: Raw;
  readonly floats: Raw;
  readonly colors: Raw;
}

function propertiesOf(material: Raw, group: string): Raw {
  const raw = at(material, `m_SavedProperties.${group}`);
  const rows = (Array.isArray(raw) ? raw : [raw]).filter(isRecord);
  return Object.fromEntries(
    rows.flatMap((row) => ('first' in row ? [[textAt(row, 'first.name'), row.second]] : Object.entries(row))),
  );
}

/** Rejects with the cause. */
export async function readMaterialFile(
  project: Project,
  { guid, fileID }: Reference,
  depth = 0,
): Promise<MaterialFile> {
  if (depth > unityLimits.prefabDepth) throw new Error('its parent materials form a cycle');
  const path = await project.find(guid);
  if (/\.(fbx|obj|blend)$/i.test(path)) throw new Error('it lies within a model. In Unity, use Extract Materials');
  const materials = (await project.documentsOf(guid)).filter(({ type }) => type === 'Material');
  const material = (materials.find(({ id }) => id === fileID) ?? materials[0])?.parse();
  if (!material) throw new Error('it holds no material');
  const parentReference = referenceAt(material, 'm_Parent');
  const parent = parentReference && (await readMaterialFile(project, parentReference, depth + 1));
  return {
    name: textAt(material, 'm_Name'),
    shader: referenceAt(material, 'm_Shader') ?? parent?.shader,
    keywords: [
      ...textAt(material, 'm_ShaderKeywords').split(/\s+/),
      ...listAt(material, 'm_ValidKeywords').map(String),
    ],
    textures: { ...parent?.textures, ...propertiesOf(material, 'm_TexEnvs') },
    floats: { ...parent?.floats, ...propertiesOf(material, 'm_Ints'), ...propertiesOf(material, 'm_Floats') },
    colors: { ...parent?.colors, ...propertiesOf(material, 'm_Colors') },
  };
}
