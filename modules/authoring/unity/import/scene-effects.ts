/** A scene does not say where one effect ends and the next begins, so that is told from how its objects are grouped. */
import { builtinPlane } from '../format/meshes';
import { numberAt, referenceAt, tidy } from '../format/raw';
import { subEmittersOf, withDescendants } from './cut-out';
import { componentOf, type GameObject, has, type Hierarchy } from './hierarchy';
import { isTransform } from './unity-object';

/** In metres. The systems of one effect lie this near to the object that groups them. */
const reach = 3;
/** A prefab with more than these is a part of the level. */
const mostMeshes = 16;

export const emits = (object: GameObject): boolean => has(object, 'ParticleSystem', 'TrailRenderer');

const isScenery = (object: GameObject): boolean =>
  has(object, 'Camera', 'Canvas', 'Terrain') ||
  (has(object, 'MeshRenderer') &&
    (numberAt(object.source?.data, 'm_StaticEditorFlags') !== 0 ||
      referenceAt(componentOf(object, 'MeshFilter'), 'm_Mesh')?.fileID === builtinPlane));

/** `branches` are its children that emit, or have something below them that does. */
function isOneEffect(object: GameObject, branches: readonly GameObject[]): boolean {
  if (emits(object)) return true;
  const members = withDescendants(object);
  const meshes = members.filter((member) => has(member, 'MeshRenderer') || member.source?.note).length;
  if (meshes > mostMeshes || members.some(isScenery)) return false;
  if (object.source?.isInstance) return true;
  const isWhole = (branch: GameObject): boolean => !!branch.source?.isInstance || !emits(branch);
  const isNear = ({ pose }: GameObject): boolean => pose.distanceTo(object.pose) <= reach;
  // A pack's demo keeps its effects in one place, and switches on one at a time.
  const takeTurns = branches.filter(({ active }) => !active).length > branches.length / 2;
  const emitters = members.filter(emits);
  return !branches.some(isWhole) && !takeTurns && meshes <= emitters.length + 1 && members.every(isNear);
}

/** The top object of each. */
export function effectsInScene(scene: Hierarchy): GameObject[] {
  const holders = new Set<GameObject>();
  for (const emitter of scene.all.filter(emits))
    for (let above: GameObject | undefined = emitter; above; above = above.parent) holders.add(above);
  const within = (object: GameObject): GameObject[] => {
    const branches = object.children.filter((child) => holders.has(child));
    return isOneEffect(object, branches) ? [object] : branches.flatMap(within);
  };
  const tops = scene.roots.filter((root) => holders.has(root)).flatMap(within);
  // A sub-emitter that lies apart comes with the effect that emits it. Those of a prefab lie within that.
  const borrowed = new Set(
    tops.flatMap((top) =>
      top.source?.isInstance
        ? []
        : withDescendants(top)
            .flatMap((member) => subEmittersOf(member, scene))
            .filter((target) => target !== top),
    ),
  );
  return tops.every((top) => borrowed.has(top)) ? tops : tops.filter((top) => !borrowed.has(top));
}

/** The same for effects that differ only in their name, their place and the way that they face. */
export function likenessOf(top: GameObject, numbers: Map<string, number>): string {
  const { pose } = top;
  const tilt = [0, 1, 2].map((axis) => pose.axisPart(axis, 1));
  const stance = [...tilt, ...pose.values.subarray(7)].map((value) => tidy(Number(value.toFixed(3))));
  const parts = withDescendants(top).flatMap(({ source, components }) =>
    source === top.source ? components.filter((part) => !isTransform(part)) : [source!, ...components],
  );
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).get(text)!;
  return [...stance, ...parts.map(({ likeness }) => numberOf(likeness)).sort()].join(' ');
}
