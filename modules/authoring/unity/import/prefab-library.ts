/** Reads a prefab with its nested prefabs, variants and overrides worked in. */
import { extname } from 'pathe';
import { isRecord } from '../../../fields/schema';
import { limits } from '../../../base/limits';
import { EffectError } from '../../../base/effect-error';
import { at, listAt, type Raw, referenceAt, textAt, toReference } from '../format/raw';
import type { UnityDocument } from '../format/read-yaml';
import { unityLimits } from '../limits';
import { causeOf, type Report } from '../../../base/report';
import { applyOverride } from './overrides';
import type { Project } from './project';
import { upgrade } from './upgrade';
import { readWholeFile } from './whole-file';

export interface UnityObject {
  readonly type: string;
  readonly data: Raw;
}

/** By fileID. */
export type Objects = Map<string, UnityObject>;

const typesRead =
  /^(GameObject|(Rect)?Transform|ParticleSystem(Renderer|ForceField)?|Light|WindZone|MeshFilter|SkinnedMeshRenderer|(Box|Sphere|Capsule)Collider)$/;

export const isTransform = ({ type }: { type: string }): boolean => type === 'Transform' || type === 'RectTransform';

/** Of any other component, only its owner is needed, to name it in the report. */
function dataOf({ type, text, parse }: UnityDocument): Raw {
  if (typesRead.test(type)) return parse();
  return { m_GameObject: { fileID: /m_GameObject: \{fileID: (-?\d+)/.exec(text)?.[1] } };
}

function copyWithIds(value: unknown, idOf: (id: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => copyWithIds(item, idOf));
  if (!isRecord(value)) return value;
  const reference = 'fileID' in value && toReference(value);
  if (reference && !reference.guid) return { fileID: idOf(reference.fileID) };
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copyWithIds(member, idOf)]));
}

/** For a model or a missing prefab: its root, with those of its objects that the outer prefab builds on just below. */
function standIns(overrides: unknown[], stripped: Map<string, UnityDocument>): Objects {
  const targetOf = (path: RegExp): string | undefined =>
    referenceAt(
      overrides.find((row) => path.test(textAt(row, 'propertyPath'))),
      'target',
    )?.fileID;
  const rootObject = targetOf(/^m_Name$/) ?? '1';
  const root = targetOf(/^m_RootOrder$/) ?? targetOf(/^m_LocalRotation\.w$/) ?? '2';
  const objects: Objects = new Map();
  const add = (object: string, transform: string, father: string): void => {
    objects.set(object, { type: 'GameObject', data: {} });
    objects.set(transform, {
      type: 'Transform',
      data: { m_GameObject: { fileID: object }, m_Father: { fileID: father } },
    });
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

function checkCounts(objects: number, systems: number, path: string): void {
  if (systems > limits.systems) {
    throw new EffectError(
      `${path}: it has more than the limit of ${limits.systems} particle systems. Import its parts one by one.`,
    );
  }
  if (objects > unityLimits.objects) {
    throw new EffectError(
      `${path}: it has more than the limit of ${unityLimits.objects.toLocaleString('en-US')} objects.`,
    );
  }
}

export class PrefabLibrary {
  private readonly prefabs = new Map<string, Objects>();

  constructor(
    private readonly project: Project,
    private readonly report: Report,
  ) {}

  /** `trail` holds the paths of the prefabs that this one is nested in. */
  async expand(documents: UnityDocument[], path: string, trail: readonly string[] = []): Promise<Objects> {
    const objects: Objects = new Map();
    let systems = 0;
    const add = (id: string, object: UnityObject): void => {
      objects.set(id, object);
      checkCounts(objects.size, (systems += Number(object.type === 'ParticleSystem')), path);
    };
    /** By instance, then by the id in the nested prefab. */
    const stripped = new Map<string | undefined, Map<string, UnityDocument>>();
    const instances: UnityDocument[] = [];
    for (const document of documents) {
      if (document.stripped) {
        const data = document.parse();
        const instance = (referenceAt(data, 'm_PrefabInstance') ?? referenceAt(data, 'm_PrefabInternal'))?.fileID;
        const source = referenceAt(data, 'm_CorrespondingSourceObject')?.fileID;
        if (source) stripped.set(instance, (stripped.get(instance) ?? new Map()).set(source, document));
      } else if (document.type === 'PrefabInstance' || document.type === 'Prefab') instances.push(document);
      else add(document.id, { type: document.type, data: upgrade(document.type, dataOf(document)) });
    }
    for (const instance of instances) {
      const nested = await this.instantiate(instance, stripped.get(instance.id) ?? new Map(), [...trail, path]);
      for (const [id, object] of nested) add(id, object);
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
    instance: UnityDocument,
    stripped: Map<string, UnityDocument>,
    trail: readonly string[],
  ): Promise<Objects> {
    const data = instance.parse();
    const guid = referenceAt(data, 'm_SourcePrefab')?.guid;
    // Before 2018.3, this is only the file's own header.
    if (!guid) return new Map();
    const overrides = listAt(data, 'm_Modification.m_Modifications');
    const say = this.report.about(
      textAt(
        overrides.find((row) => at(row, 'propertyPath') === 'm_Name'),
        'value',
      ) || trail.at(-1)!,
    );
    const source = await this.load(guid, trail, (name, cause) =>
      cause
        ? say('missing', `The nested prefab ${name}: ${cause}. Any systems in it are absent.`)
        : say('left out', `The model ${name}. Systems on its parts are placed at its root.`),
    );

    // An object of an instance has the id of its stand-in, or else the two ids mixed as Unity mixes them.
    const idOf = (id: string): string =>
      stripped.get(id)?.id ?? BigInt.asUintN(63, BigInt(id) ^ BigInt(instance.id)).toString();
    const objects: Objects = new Map();
    for (const [id, { type, data: original }] of source ?? standIns(overrides, stripped)) {
      const copy = copyWithIds(original, idOf) as Raw;
      if (isTransform({ type }) && !referenceAt(copy, 'm_Father'))
        copy.m_Father = at(data, 'm_Modification.m_TransformParent');
      objects.set(idOf(id), { type, data: copy });
    }
    const inInstance = (reference: unknown): string => idOf(toReference(reference)?.fileID ?? '0');
    // Sizes go first, wherever they are listed.
    const isSize = (row: unknown): boolean => textAt(row, 'propertyPath').endsWith('.Array.size');
    for (const row of [...overrides.filter(isSize), ...overrides.filter((other) => !isSize(other))]) {
      const target = objects.get(inInstance(at(row, 'target')));
      if (target && typesRead.test(target.type)) applyOverride(target.data, row);
    }
    for (const removed of listAt(data, 'm_Modification.m_RemovedComponents')) objects.delete(inInstance(removed));
    for (const removed of listAt(data, 'm_Modification.m_RemovedGameObjects')) objects.delete(inInstance(removed));
    return objects;
  }
}
