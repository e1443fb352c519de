/** Tells a file that was cut short, which is still valid YAML if the cut fell at the end of a line. */
import { EffectError } from '../../../base/effect-error';
import { listAt, type Raw, recordAt, toReference } from '../format/raw';
import { readDocuments, type UnityDocument } from '../format/read-yaml';

/** Fields that come at the end of an object, or after all that is read of it, by its type and version. */
const lastFields: Record<string, (version: number) => string[]> = {
  GameObject: () => ['m_IsActive'],
  Transform: () => ['m_LocalScale', 'm_Father'],
  RectTransform: () => ['m_Pivot'],
  ParticleSystem: (version) => [version > 5 ? 'vectorLabel1_3' : version > 4 ? 'colorOverTrail' : 'subEmitterDeath1'],
  ParticleSystemRenderer: (version) => [
    'm_Mesh3',
    ...(version > 5 ? ['m_MaskInteraction'] : []),
    ...(version > 6 ? ['m_MeshWeighting3', 'm_Flip'] : []),
  ],
  ParticleSystemForceField: () => ['m_MultiplyDragByParticleVelocity'],
  WindZone: () => ['m_WindPulseFrequency'],
  Light: () => ['m_Range'],
  BoxCollider: () => ['m_Size', 'm_Center'],
  SphereCollider: () => ['m_Radius', 'm_Center'],
  CapsuleCollider: () => ['m_Direction', 'm_Center'],
  MeshFilter: () => ['m_Mesh'],
  SkinnedMeshRenderer: () => ['m_Mesh'],
  MeshRenderer: () => ['m_SortingOrder'],
  LineRenderer: () => ['m_UseWorldSpace'],
  TrailRenderer: () => ['m_Autodestruct'],
  AudioSource: () => ['spreadCustomCurve'],
  MonoBehaviour: () => ['m_Script'],
  Prefab: () => ['m_Is(PrefabParent|PrefabAsset)|m_RootGameObject'],
  PrefabInstance: () => ['m_SourcePrefab'],
  Material: (version) => [version > 7 ? 'm_BuildTextureStacks' : 'm_Colors'],
  Mesh: () => ['m_LocalAABB'],
};

function stopsEarly({ type, text, stripped }: UnityDocument): boolean {
  const version = Number(/^ {2}serializedVersion: (\d+)/m.exec(text)?.[1] ?? 1);
  const known = Object.hasOwn(lastFields, type) ? lastFields[type](version) : [];
  const lacks = (name: string): boolean => !new RegExp(`^ +(${name}):\\s+\\S`, 'm').test(text);
  // What a script holds is its own affair, but its last line is never just a name, or an open brace.
  const stopsInLine = /^ *\w+$|: \{[^}]*$/.test(text.slice(text.lastIndexOf('\n') + 1));
  return (stripped ? ['m_PrefabIn(stance|ternal)'] : known).some(lacks) || stopsInLine;
}

/** The references that hold a prefab's objects together. */
function partsOf(data: Raw): unknown[] {
  const added = ['m_AddedGameObjects', 'm_AddedComponents'].flatMap((list) => listAt(data, `m_Modification.${list}`));
  return [
    ...listAt(data, 'm_Component').flatMap((entry) => Object.values(recordAt({ entry }, 'entry'))),
    ...listAt(data, 'm_Children'),
    ...listAt(data, 'm_Roots'),
    ...added.map((entry) => recordAt(entry, 'addedObject')),
    ...[data.m_GameObject, data.m_Father, data.m_PrefabInstance, recordAt(data, 'm_Modification.m_TransformParent')],
  ];
}

/** Throws an `EffectError` for a file that is not whole. */
export function readWholeFile(bytes: Uint8Array, file: string): UnityDocument[] {
  const documents = readDocuments(bytes, file);
  const cut = (what: string): Error => new EffectError(`${file}: the file is damaged or cut short: ${what}.`);
  const last = documents.at(-1)!;
  // Unity writes every field, and starts each object with this one. A file made by a script may give only a few.
  const isFull = documents.some(({ text }) => text.includes('  m_ObjectHideFlags:'));
  if (isFull && stopsEarly(last)) throw cut(`its last object, a ${last.type}, stops before its end`);

  const ids = new Set(documents.map(({ id }) => id));
  for (const { type, parse } of documents) {
    if (!/^(GameObject|(Rect)?Transform|PrefabInstance|SceneRoots)$/.test(type)) continue;
    const absent = partsOf(parse())
      .map(toReference)
      .find((part) => part && !part.guid && !ids.has(part.fileID));
    if (absent) throw cut(`it lacks its object ${absent.fileID}`);
  }
  return documents;
}
