/** The tree of GameObjects, and where each one stands. */
import { limits } from '../../../base/limits';
import { transformOf } from '../../../format/transform-of';
import { EffectError } from '../../../base/effect-error';
import { Pose } from '../../../base/pose';
import { listAt, numberAt, numbersAt, type Raw, referenceAt, textAt, toReference } from '../format/raw';
import { unityLimits } from '../limits';
import { isTransform, type Objects, type UnityObject } from './unity-object';

export interface GameObject {
  name: string;
  active: boolean;
  /** None for one that only holds an effect in place. */
  readonly source?: UnityObject;
  readonly local: Pose;
  /** In the space of its hierarchy. */
  readonly pose: Pose;
  readonly parent?: GameObject;
  readonly components: UnityObject[];
  readonly children: GameObject[];
}

export interface Hierarchy {
  readonly roots: GameObject[];
  /** Depth first. */
  readonly all: GameObject[];
  readonly objects: Objects;
  /** By the id of any of its components. */
  ownerOf(id: string): GameObject | undefined;
}

export const componentOf = (object: GameObject | undefined, type: string): Raw | undefined =>
  object?.components.find((component) => component.type === type)?.data;

export const has = ({ components }: GameObject, ...types: string[]): boolean =>
  components.some(({ type }) => types.includes(type));

export function ownerOf(hierarchy: Hierarchy, raw: unknown): GameObject | undefined {
  const reference = toReference(raw);
  return reference && !reference.guid ? hierarchy.ownerOf(reference.fileID) : undefined;
}

function localPose(transform: Raw): Pose {
  const turn = numbersAt(transform, 'm_LocalRotation', 'xyzw', [0, 0, 0, 1]);
  const length = Math.hypot(...turn);
  const pose = new Pose();
  pose.values.set([
    ...numbersAt(transform, 'm_LocalPosition', 'xyz', [0, 0, 0]),
    ...(length > 0 ? turn.map((part) => part / length) : [0, 0, 0, 1]),
    ...numbersAt(transform, 'm_LocalScale', 'xyz', [1, 1, 1]),
  ]);
  return pose;
}

export { transformOf };

/** Leaves out those whose key is `false`. */
function groupedBy(
  objects: Objects,
  keyOf: (object: UnityObject) => string | undefined | false,
): Map<unknown, string[]> {
  const groups = new Map<unknown, string[]>();
  for (const [id, object] of objects) {
    const key = keyOf(object);
    if (key === false) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(id);
  }
  return groups;
}

/** An object that a variant has removed takes those below it along. */
export function hierarchyOf(objects: Objects): Hierarchy {
  const transformsBelow = groupedBy(objects, (each) => isTransform(each) && referenceAt(each.data, 'm_Father')?.fileID);
  const componentsOn = groupedBy(objects, ({ owner }) => owner);
  const owners = new Map<string, GameObject>();
  const hierarchy: Hierarchy = { roots: [], all: [], objects, ownerOf: (id) => owners.get(id) };

  const visit = (id: string, parent: GameObject | undefined, depth: number): void => {
    if (depth > unityLimits.hierarchyDepth)
      throw new EffectError(`its objects nest deeper than the limit of ${unityLimits.hierarchyDepth} levels.`);
    const transform = objects.get(id)!.data;
    const objectId = referenceAt(transform, 'm_GameObject')?.fileID ?? '';
    const source = objects.get(objectId);
    if (!source) return;
    const own = source.data;
    const name = textAt(own, 'm_Name').slice(0, limits.nameLength - 10) || 'GameObject';
    const local = localPose(transform);
    const ids = componentsOn.get(objectId) ?? [];
    const object: GameObject = {
      name,
      source,
      active: numberAt(own, 'm_IsActive', 1) !== 0,
      local,
      pose: new Pose().copy(local).applyParent(parent?.pose ?? new Pose()),
      parent,
      components: ids.map((component) => objects.get(component)!),
      children: [],
    };
    for (const component of ids) owners.set(component, object);
    (parent?.children ?? hierarchy.roots).push(object);
    hierarchy.all.push(object);

    const listed = new Map(listAt(transform, 'm_Children').map((child, i) => [toReference(child)?.fileID, i]));
    const place = (child: string): number => listed.get(child) ?? listed.size;
    for (const child of (transformsBelow.get(id) ?? []).sort((a, b) => place(a) - place(b)))
      visit(child, object, depth + 1);
  };
  for (const root of transformsBelow.get(undefined) ?? []) visit(root, undefined, 1);
  return hierarchy;
}
