/** Reads a prefab or a scene, with its prefab instances, variants and overrides worked in. */
import { extname } from 'pathe';
import { EffectError } from '../../../base/effect-error';
import { causeOf, type Note } from '../../../base/report';
import { at, listAt, numberAt, type Raw, referenceAt, textAt, toReference } from '../format/raw';
import type { UnityDocument } from '../format/read-yaml';
import { unityLimits } from '../limits';
import type { Project } from './project';
import { isTransform, type Objects, UnityObject, withEmbedded } from './unity-object';
import { readWholeFile } from './whole-file';

export const isScene = (documents: readonly UnityDocument[]): boolean =>
  documents.some(({ type }) => type === 'RenderSettings' || type === 'SceneRoots');

/** For a model or a missing prefab: its root, with those of its objects that the outer prefab builds on just below. */
function standIns(overrides: unknown[], stripped: Map<string, UnityDocument>, note: Note): Objects {
  const targetOf = (path: RegExp): string | undefined =>
    referenceAt(
      overrides.find((row) => path.test(textAt(row, 'propertyPath'))),
      'target',
    )?.fileID;
  const rootObject = targetOf(/^m_Name$/) ?? '1';
  const root = targetOf(/^m_RootOrder$/) ?? targetOf(/^m_LocalRotation\.w$/) ?? '2';
  const objects: Objects = new Map();
  const add = (object: string, transform: string, father: string): void => {
    objects.set(object, UnityObject.made('GameObject', {}, object === rootObject ? note : undefined));
    objects.set(
      transform,
      UnityObject.made('Transform', { m_GameObject: { fileID: object }, m_Father: { fileID: father } }),
    );
  };
  add(rootObject, root, '0');
  for (const [id, document] of stripped) {
    if (objects.has(id)) continue;
    const spare = String(objects.size + 1);
    if (isTransform(document)) add(spare, id, root);
    else if (document.type === 'GameObject') add(id, spare, root);
  }
  return objects;
}

/**
 * Before 2018.3 an instance was a `Prefab`, as was a prefab's own header. Some, such as one that has lost its link, have
 * all their objects in the scene itself.
 */
function sourceOf(instance: Raw, own: Objects): string | undefined {
  const isWrittenOut = numberAt(instance, 'm_IsExploded') || own.has(textAt(instance, 'm_RootGameObject.fileID'));
  if (isWrittenOut) return undefined;
  return (referenceAt(instance, 'm_SourcePrefab') ?? referenceAt(instance, 'm_ParentPrefab'))?.guid;
}

export class PrefabLibrary {
  private readonly prefabs = new Map<string, Objects>();

  constructor(private readonly project: Project) {}

  /** `trail` holds the paths of the prefabs that this one is nested in. */
  async expand(documents: UnityDocument[], path: string, trail: readonly string[] = []): Promise<Objects> {
    const objects: Objects = new Map();
    const most = isScene(documents) ? unityLimits.sceneObjects : unityLimits.objects;
    const add = (id: string, object: UnityObject): void => {
      if (objects.set(id, object).size > most)
        throw new EffectError(`${path}: it has more than the limit of ${most.toLocaleString('en-US')} objects.`);
    };
    const held = documents.filter(({ type, stripped }) => !stripped && (type === 'Material' || type === 'Mesh'));
    const embedded = { guid: this.project.hold(path, held), ids: new Set(held.map(({ id }) => id)) };
    /** By instance, then by the id in the nested prefab. */
    const stripped = new Map<string | undefined, Map<string, UnityDocument>>();
    const instances: UnityDocument[] = [];
    for (const document of documents) {
      if (document.stripped) {
        const data = document.parse();
        const instance = (referenceAt(data, 'm_PrefabInstance') ?? referenceAt(data, 'm_PrefabInternal'))?.fileID;
        const source = referenceAt(data, 'm_CorrespondingSourceObject') ?? referenceAt(data, 'm_PrefabParentObject');
        if (source) stripped.set(instance, (stripped.get(instance) ?? new Map()).set(source.fileID, document));
      } else if (document.type === 'PrefabInstance' || document.type === 'Prefab') instances.push(document);
      else add(document.id, UnityObject.of(document, embedded));
    }
    for (const document of instances) {
      const data = withEmbedded(document.parse(), embedded);
      const guid = sourceOf(data, objects);
      if (!guid) continue;
      const instance = { id: document.id, data, guid, stripped: stripped.get(document.id) ?? new Map() };
      for (const [id, object] of await this.instantiate(instance, [...trail, path])) add(id, object);
    }
    return objects;
  }

  /** `undefined` for a model, or for what is missing or unreadable, which `unusable` is told. */
  async load(
    guid: string,
    trail: readonly string[],
    unusable: (name: string, cause?: string) => void,
  ): Promise<Objects | undefined> {
    const path = await this.project.pathOf(guid);
    if (!path) return void unusable(guid, 'no file of the project has that GUID');
    if (extname(path).toLowerCase() !== '.prefab') return void unusable(path);
    if (trail.includes(path)) {
      throw new EffectError(
        `${trail[0]}: its nested prefabs form a cycle: ${[...trail.slice(trail.indexOf(path)), path].join(' → ')}.`,
      );
    }
    if (trail.length > unityLimits.prefabDepth) {
      throw new EffectError(
        `${trail[0]}: its prefabs nest deeper than the limit of ${unityLimits.prefabDepth} levels.`,
      );
    }
    if (this.prefabs.has(path)) return this.prefabs.get(path);
    const documents = await this.project.files
      .read(path)
      .then((bytes) => readWholeFile(bytes, path))
      .catch((error) => unusable(path, causeOf(error).replace(`${path}: `, '').replace(/\.$/, '')));
    if (documents) this.prefabs.set(path, await this.expand(documents, path, trail));
    return this.prefabs.get(path);
  }

  private async instantiate(
    instance: { id: string; data: Raw; guid: string; stripped: Map<string, UnityDocument> },
    trail: readonly string[],
  ): Promise<Objects> {
    const { data, guid, stripped } = instance;
    const overrides = listAt(data, 'm_Modification.m_Modifications');
    const named = overrides.find((row) => at(row, 'propertyPath') === 'm_Name');
    const subjects = [textAt(named, 'value') || trail.at(-1)!];
    let note!: Note;
    const source = await this.load(guid, trail, (name, cause) => {
      note = cause
        ? { kind: 'missing', subjects, text: `The nested prefab ${name}: ${cause}. Any systems in it are absent.` }
        : { kind: 'left out', subjects, text: `The model ${name}. Systems on its parts are placed at its root.` };
    });

    // An object of an instance has the id of its stand-in, or else the two ids mixed as Unity mixes them. Ids in a
    // scene are small, and would collide.
    const isMixed = extname(trail.at(-1)!).toLowerCase() !== '.unity';
    const idOf = (id: string): string =>
      stripped.get(id)?.id ??
      (isMixed
        ? BigInt.asUintN(63, BigInt(id) ^ BigInt(instance.id))
        : (BigInt.asUintN(64, BigInt(instance.id)) << 64n) + BigInt.asUintN(64, BigInt(id))
      ).toString();
    const targetOf = (reference: unknown): string => toReference(reference)?.fileID ?? '0';
    const rowsOf = new Map<string, unknown[]>();
    for (const row of overrides) {
      const target = targetOf(at(row, 'target'));
      (rowsOf.get(target) ?? rowsOf.set(target, []).get(target)!).push(row);
    }
    const objects: Objects = new Map();
    const originals = source ?? standIns(overrides, stripped, note);
    const areOld = !referenceAt(data, 'm_SourcePrefab');
    for (const [id, original] of originals)
      objects.set(idOf(id), original.inInstance({ idOf, overrides: rowsOf.get(id) ?? [], areOld }));
    for (const [id, original] of originals) {
      if (!isTransform(original) || referenceAt(original.data, 'm_Father')) continue;
      const root = objects.get(idOf(id))!;
      root.data.m_Father = at(data, 'm_Modification.m_TransformParent');
      const owner = objects.get(root.owner ?? '');
      if (owner) owner.isInstance = true;
    }
    for (const list of ['m_RemovedComponents', 'm_RemovedGameObjects'])
      for (const removed of listAt(data, `m_Modification.${list}`)) objects.delete(idOf(targetOf(removed)));
    return objects;
  }
}
