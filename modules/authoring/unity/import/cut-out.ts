/** Takes one effect out of a prefab or a scene, and puts it at the origin. */
import { Pose } from '../../../base/pose';
import { at, listAt, numberAt } from '../format/raw';
import { componentOf, type GameObject, has, type Hierarchy, ownerOf } from './hierarchy';

export interface CutOut extends Hierarchy {
  /** The objects with a force field, within the effect or around it. */
  readonly fields: readonly GameObject[];
}

export const forceTypes = ['WindZone', 'ParticleSystemForceField'];

/** Depth first. */
export const withDescendants = (object: GameObject): GameObject[] => [
  object,
  ...object.children.flatMap(withDescendants),
];

/** The systems that an object's own system emits. */
export function subEmittersOf(object: GameObject, hierarchy: Hierarchy): GameObject[] {
  const particles = componentOf(object, 'ParticleSystem');
  if (!numberAt(particles, 'SubModule.enabled')) return [];
  return listAt(particles, 'SubModule.subEmitters')
    .flatMap((entry) => ownerOf(hierarchy, at(entry, 'emitter')) ?? [])
    .filter((target) => has(target, 'ParticleSystem'));
}

/** Old versions of Unity let a sub-emitter lie anywhere in a scene. */
function withSubEmitters(tops: readonly GameObject[], whole: Hierarchy): GameObject[] {
  const members = new Set(tops.flatMap(withDescendants));
  for (const member of members)
    for (const joined of subEmittersOf(member, whole).flatMap(withDescendants)) members.add(joined);
  return [...members].filter(({ parent }) => !parent || !members.has(parent));
}

/** The first of `tops` goes to the origin. Each keeps the turn and scale that those above give it. */
export function cutOut(whole: Hierarchy, tops: readonly GameObject[]): CutOut {
  // A canvas on the screen is saved with a scale of 0.
  const poseAbove = ({ parent }: GameObject): Pose => (parent?.pose.largestScale ? parent.pose : new Pose());
  const origin = new Pose().copy(tops[0].local).applyParent(poseAbove(tops[0])).values;
  const shifted = (pose: Pose): Pose => {
    const copy = new Pose().copy(pose);
    for (const axis of [0, 1, 2]) copy.values[axis] -= origin[axis];
    return copy;
  };
  const copies = new Map<GameObject, GameObject>();
  const copyBelow = (parent: GameObject, object: GameObject): GameObject => {
    const copy = { ...object, parent, pose: new Pose().copy(object.local).applyParent(parent.pose), children: [] };
    copies.set(object, copy);
    parent.children.push(copy);
    for (const child of object.children) copyBelow(copy, child);
    return copy;
  };
  const roots = withSubEmitters(tops, whole).map((top) => {
    const pose = shifted(poseAbove(top));
    const holder = { name: top.name, active: true, local: pose, pose, components: [], children: [] };
    copyBelow(holder, top);
    return holder;
  });
  const all = [...copies.values()];
  const copyOf = (object: GameObject): GameObject =>
    copies.get(object) ?? copies.set(object, { ...object, pose: shifted(object.pose) }).get(object)!;
  return {
    roots,
    all,
    objects: whole.objects,
    ownerOf(id) {
      const owner = whole.ownerOf(id);
      return owner && copyOf(owner);
    },
    fields: whole.all.filter((object) => has(object, ...forceTypes)).map(copyOf),
  };
}
