/** A GameObject or a component. A scene has many that are never converted, so each is parsed only when asked for. */
import type { Note } from '../../../base/report';
import { isRecord } from '../../../fields/schema';
import { at, type Raw, type Reference, referenceAt, textAt, toReference } from '../format/raw';
import type { UnityDocument } from '../format/read-yaml';
import { applyOverride, isOverridable } from './overrides';
import { upgrade } from './upgrade';

/** By fileID. */
export type Objects = Map<string, UnityObject>;

const typesRead =
  /^(GameObject|(Rect)?Transform|ParticleSystem(Renderer|ForceField)?|Light|WindZone|MeshFilter|(SkinnedMesh|Mesh|Trail|Line)Renderer|(Box|Sphere|Capsule)Collider)$/;

export const isTransform = ({ type }: { type: string }): boolean => type === 'Transform' || type === 'RectTransform';

/** A copy, with each reference to an object of the same file changed. */
function mapReferences(value: unknown, change: (id: string) => Reference): unknown {
  if (Array.isArray(value)) return value.map((item) => mapReferences(item, change));
  if (!isRecord(value)) return value;
  const reference = 'fileID' in value && toReference(value);
  if (reference && !reference.guid) return change(reference.fileID);
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, mapReferences(member, change)]));
}

/** The materials and meshes that a file holds within itself, which are then found as those of any file are. */
export interface Embedded {
  readonly guid: string;
  readonly ids: ReadonlySet<string>;
}

export function withEmbedded<Value>(value: Value, { guid, ids }: Embedded): Value {
  if (ids.size === 0) return value;
  return mapReferences(value, (fileID) => (ids.has(fileID) ? { fileID, guid } : { fileID })) as Value;
}

interface Source {
  /** The id of a component's GameObject. */
  readonly owner?: string;
  /** In today's layout. */
  read(): Raw;
  /** As its file has it. */
  stored?(): Raw;
  /** The same for objects that are set alike, whatever their ids. */
  likeness(): string;
  /** What could not be had of the prefab instance whose root this is. */
  readonly note?: Note;
}

/** What a prefab instance does to one of its objects. */
export interface Changes {
  idOf(id: string): string;
  readonly overrides: readonly unknown[];
  /** They were saved before Unity 2018.3, and may name fields that have since changed. */
  readonly areOld: boolean;
}

export class UnityObject {
  /** It is the root of a prefab instance. */
  isInstance = false;
  private parsed?: Raw;

  constructor(
    readonly type: string,
    private readonly source: Source,
  ) {}

  /** Of a component that Kunai has no use for, only its owner is known, to name it in the report. */
  static of({ type, text, parse }: UnityDocument, embedded: Embedded): UnityObject {
    const stored = (): Raw => (typesRead.test(type) ? withEmbedded(parse(), embedded) : {});
    const withoutIds = (): string =>
      text.replace(/&-?\d+|randomSeed: -?\d+|\{fileID: (-?\d+)\}/g, (_, id) => (embedded.ids.has(id) ? id : ''));
    return new UnityObject(type, {
      owner: /m_GameObject:\s*\{fileID: (-?\d+)/.exec(text)?.[1],
      stored,
      read: () => upgrade(type, stored()),
      likeness: () => (typesRead.test(type) ? withoutIds() : type),
    });
  }

  static made(type: string, data: Raw, note?: Note): UnityObject {
    const owner = referenceAt(data, 'm_GameObject')?.fileID;
    return new UnityObject(type, { owner, note, read: () => data, likeness: () => type });
  }

  get data(): Raw {
    return (this.parsed ??= this.source.read());
  }

  get owner(): string | undefined {
    return this.source.owner;
  }

  get note(): Note | undefined {
    return this.source.note;
  }

  get likeness(): string {
    return this.source.likeness();
  }

  inInstance({ idOf, overrides, areOld }: Changes): UnityObject {
    const { type, source } = this;
    const rows = typesRead.test(type) ? overrides : [];
    const pathOf = (row: unknown): string => textAt(row, 'propertyPath');
    const read = (): Raw => {
      const stored = areOld ? source.stored?.() : undefined;
      const copy = mapReferences(stored ?? this.data, (id) => ({ fileID: idOf(id) })) as Raw;
      // Sizes go first, wherever they are listed.
      const isSize = (row: unknown): boolean => pathOf(row).endsWith('.Array.size');
      const ordered = rows.toSorted((a, b) => Number(isSize(b)) - Number(isSize(a)));
      const early = new Set(stored && ordered.filter((row) => isOverridable(stored, row)));
      for (const row of early) applyOverride(copy, row);
      if (stored) upgrade(type, copy);
      for (const row of ordered) if (!early.has(row)) applyOverride(copy, row);
      return copy;
    };
    const likenessOf = (row: unknown): string =>
      /randomSeed$|^m_RootOrder|^m_LocalEulerAnglesHint/.test(pathOf(row))
        ? ''
        : JSON.stringify([pathOf(row), at(row, 'value'), at(row, 'objectReference')]);
    const copy = new UnityObject(type, {
      owner: source.owner && idOf(source.owner),
      note: source.note,
      read,
      likeness: () => source.likeness() + rows.map(likenessOf).join(''),
    });
    copy.isInstance = this.isInstance;
    return copy;
  }
}
