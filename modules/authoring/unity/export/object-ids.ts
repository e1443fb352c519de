/** Scenes refer to a prefab's objects by id, so an export over a prefab gives each object the id of its namesake there. */
import { referenceAt, textAt } from '../format/raw';
import type { UnityDocument } from '../format/read-yaml';

/** The root goes by no name, since it takes the file's. */
export const rootName = undefined;

/** Clear of the ids that Unity reserves for a prefab's own handles. */
const firstId = 1_000_000_000;

const describe = (name: string | undefined, type: string): string =>
  name === rootName ? `the root's ${type}` : `the ${type} of ${name}`;

export class ObjectIds {
  private readonly unclaimed = new Map<string, string[]>();
  private readonly taken: Set<string>;
  private next = firstId;

  constructor(former: readonly UnityDocument[]) {
    this.taken = new Set(former.map(({ id }) => id));
    const own = former.filter(({ stripped }) => !stripped);
    const ofType = (wanted: string): UnityDocument[] => own.filter(({ type }) => type === wanted);
    const names = new Map(ofType('GameObject').map((object) => [object.id, textAt(object.parse(), 'm_Name')]));
    const root = ofType('Transform').find((transform) => !referenceAt(transform.parse(), 'm_Father'));
    const ownerOf = ({ id, type, text }: UnityDocument): string =>
      type === 'GameObject' ? id : (/^ {2}m_GameObject: \{fileID: (-?\d+)/m.exec(text)?.[1] ?? '');
    const rootIds = root ? [root.id, ownerOf(root)] : [];
    for (const object of own) {
      const name = names.get(ownerOf(object));
      if (name === undefined) continue;
      const key = describe(rootIds.includes(object.id) ? rootName : name, object.type);
      if (!this.unclaimed.has(key)) this.unclaimed.set(key, []);
      this.unclaimed.get(key)!.push(object.id);
    }
  }

  /** What the former prefab had and nothing has claimed, in words. */
  get lost(): string[] {
    return [...this.unclaimed].flatMap(([key, ids]) => (ids.length > 0 ? key : []));
  }

  claim(name: string | undefined, type: string): string {
    const kept = this.unclaimed.get(describe(name, type))?.shift();
    if (kept) return kept;
    while (this.taken.has(String(this.next))) this.next++;
    return String(this.next++);
  }
}
