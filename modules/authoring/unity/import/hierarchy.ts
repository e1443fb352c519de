/** The tree of GameObjects, and where each one stands. */
import { limits } from '../../../base/limits';
import { transformOf } from '../../../format/transform-of';
import { EffectError } from '../../../base/effect-error';
import { Pose } from '../../../base/pose';
import { listAt, numberAt, numbersAt, type Raw, referenceAt, textAt, toReference } from '../format/raw';
import { unityLimits } from '../limits';
import type { Report } from '../../../base/report';
import { isTransform, type Objects, type UnityObject } from './prefab-library';

export interface GameObject {
  name: string;
  readonly active: boolean;
  readonly local: Pose;
  /** In the effect's space. */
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
  readonly owners: Map<string, GameObject>;
}

export const componentOf = (object: GameObject | undefined, type: string): Raw | undefined =>
  object?.components.find((component) => component.type === type)?.data;

export function ownerOf({ owners }: Hierarchy, raw: unknown): GameObject | undefined {
  const reference = toReference(raw);
  return reference && !reference.guid ? owners.get(reference.fileID) : undefined;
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

function groupedBy(
  objects: Objects,
  path: string,
  keep: (object: UnityObject) => boolean,
): Map<string | undefined, string[]> {
  const groups = new Map<string | undefined, string[]>();
  for (const [id, object] of objects) {
    if (!keep(object)) continue;
    const key = referenceAt(object.data, path)?.fileID;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(id);
  }
  return groups;
}

/** An object that a variant has removed takes those below it along. */
export function hierarchyOf(objects: Objects, report: Report): Hierarchy {
  const transformsBelow = groupedBy(objects, 'm_Father', isTransform);
  const componentsOn = groupedBy(objects, 'm_GameObject', () => true);
  const hierarchy: Hierarchy = { roots: [], all: [], objects, owners: new Map() };

  const visit = (id: string, parent: GameObject | undefined, depth: number): void => {
    if (depth > unityLimits.hierarchyDepth)
      throw new EffectError(`its objects nest deeper than the limit of ${unityLimits.hierarchyDepth} levels.`);
    const transform = objects.get(id)!.data;
    const objectId = referenceAt(transform, 'm_GameObject')?.fileID ?? '';
    const own = objects.get(objectId)?.data;
    if (!own) return;
    const name = textAt(own, 'm_Name').slice(0, limits.nameLength - 10) || 'GameObject';
    const local = localPose(transform);
    const { position } = transformOf(local);
    if (!parent && position.some((part) => part !== 0)) {
      report.about(name)(
        'left out',
        `The root's position (${position.join(', ')}), which a game sets when it spawns the effect.`,
      );
      local.values.fill(0, 0, 3);
    }
    const ids = componentsOn.get(objectId) ?? [];
    const object: GameObject = {
      name,
      active: numberAt(own, 'm_IsActive', 1) !== 0,
      local,
      pose: new Pose().copy(local).applyParent(parent?.pose ?? new Pose()),
      parent,
      components: ids.map((component) => objects.get(component)!),
      children: [],
    };
    for (const component of ids) hierarchy.owners.set(component, object);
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
