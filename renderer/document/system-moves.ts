/** Reorders and reparents systems. They stay where they are in the world, and links lead where they did. */
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { dequal } from 'dequal';
import { record, shapeOf } from '../../modules/fields/schema';
import { FieldError, type Path, validate } from '../../modules/fields/validate';
import { allSystems, type Effect, type System, type Transform, transformFields } from '../../modules/format/effect';
import { isContainer } from '../../modules/format/nesting';
import { Pose } from '../../modules/base/pose';
import type { Revision } from './revision';
import { isWithin, outermost, valueAt } from './paths';
import { linkTargets } from './system-links';

export interface Destination {
  readonly target: Path;
  /** `into` makes them the target's last children. */
  readonly where: 'before' | 'after' | 'into';
}

export type Direction = 'up' | 'down' | 'in' | 'out';

interface Branch {
  /** The depth-first index before the move. */
  readonly origin: number;
  readonly system: System;
  readonly children: Branch[];
}

const transformSchema = record(shapeOf(transformFields));

const position = (pose: Pose): Vector3 => Vector3.FromArray(pose.values, 0);
const turn = (pose: Pose): Quaternion => Quaternion.FromArray(pose.values, 3);
const scale = (pose: Pose): Vector3 => Vector3.FromArray(pose.values, 7);

function poseOf(line: readonly System[]): Pose {
  return line.reduceRight((pose, { transform }) => pose.applyParent(Pose.of(transform)), new Pose());
}

/** Undoes `Pose.applyParent`. Each line runs from the top level down to a parent. */
function transformUnder(system: System, from: readonly System[], to: readonly System[], path: Path): Transform {
  const [old, parent, world] = [poseOf(from), poseOf(to), poseOf([...from, system])];
  if (old.equals(parent)) return system.transform;
  if (scale(parent).asArray().includes(0))
    throw new FieldError(path, 'the new parent has a scale of 0, so nothing under it can keep its place.');
  const tidy = (vector: Vector3): number[] => vector.asArray().map((part) => Number(part.toFixed(6)) + 0);
  const inside = new Pose();
  inside.set(Vector3.Zero(), turn(parent).conjugate().multiply(turn(world)), Vector3.One());
  inside.reflect(parent.sign(0), parent.sign(1), parent.sign(2));
  const angles = turn(inside).toEulerAngles();
  const sizes = tidy(scale(world).divide(scale(inside.applyParent(parent))));
  const { rotation, scale: own } = system.transform;
  const transform = {
    position: tidy(Vector3.TransformCoordinates(position(world), Matrix.FromArray(parent.matrix()).invert())),
    rotation: turn(old).equals(turn(parent)) && old.mirrorsLike(parent) ? rotation : tidy(angles.scale(180 / Math.PI)),
    // In this mode the particles take their size from the system's own scale alone.
    scale:
      system.main.scalingMode === 'local' && !isContainer(system)
        ? own.map((part, i) => Math.abs(part) * Math.sign(sizes[i]))
        : sizes,
  };
  return validate(transformSchema, transform, [...path, 'transform']);
}

/** `origins` gives each system's depth-first index before the move. */
function checkLinks(before: Effect, after: Effect, origins: readonly number[]): void {
  const [old, moved] = [linkTargets(before), linkTargets(after)];
  origins.forEach((origin, index) => {
    const lost = old[origin].find((target, i) => target !== undefined && target !== origins[moved[index][i] ?? -1]);
    if (lost === undefined) return;
    const { system, path } = allSystems(before)[lost];
    throw new FieldError(path, `a link could not tell two systems named ${JSON.stringify(system.name)} apart.`);
  });
}

export function canMove(paths: readonly Path[], { target }: Destination): boolean {
  return !paths.some((path) => isWithin(target, path));
}

/** The selection follows the systems, with the first of `paths` as the primary one. */
export function moveSystems(effect: Effect, paths: readonly Path[], destination: Destination): Revision {
  const { target, where } = destination;
  if (!canMove(paths, destination)) throw new FieldError(target, 'a system cannot move into its own branch.');
  const all = allSystems(effect);
  const indexOf = (path: Path): number => all.findIndex((placed) => dequal(placed.path, path));
  const anchor = indexOf(target);
  const line = where === 'into' ? [...all[anchor].ancestors, all[anchor].system] : all[anchor].ancestors;
  const moving = outermost(paths).map(indexOf);

  let counted = 0;
  const grow = (system: System): Branch => ({ origin: counted++, system, children: system.children.map(grow) });
  const hang = ({ origin, children }: Branch, under: readonly System[]): Branch => {
    const { system: old, ancestors, path } = all[origin];
    const system = { ...old, transform: transformUnder(old, ancestors, under, path) };
    const isSameScale = scale(poseOf([...ancestors, old])).equalsWithEpsilon(scale(poseOf([...under, system])), 1e-5);
    return {
      origin,
      system,
      children: isSameScale ? children : children.map((child) => hang(child, [...under, system])),
    };
  };
  const lifted: Branch[] = [];
  const lift = (branches: Branch[]): Branch[] =>
    branches.flatMap((branch) => {
      if (!moving.includes(branch.origin)) return { ...branch, children: lift(branch.children) };
      lifted.push(hang(branch, line));
      return [];
    });
  const place = (branches: Branch[]): Branch[] =>
    branches.flatMap((branch) => {
      if (branch.origin !== anchor) return { ...branch, children: place(branch.children) };
      if (where === 'into') return { ...branch, children: [...branch.children, ...lifted] };
      return where === 'before' ? [...lifted, branch] : [branch, ...lifted];
    });
  const origins: number[] = [];
  const build = ({ origin, system, children }: Branch): System => {
    origins.push(origin);
    return { ...system, children: children.map(build) };
  };
  const moved = { ...effect, systems: place(lift(effect.systems.map(grow))).map(build) };

  checkLinks(effect, moved, origins);
  const after = allSystems(moved);
  const [selection, ...alsoSelected] = paths.map((path) => after[origins.indexOf(indexOf(path))].path);
  return { effect: moved, selection, alsoSelected };
}

/** Where a key takes these systems: past a neighbour, under the one above, or out of their parent. */
export function destinationTowards(effect: Effect, paths: readonly Path[], to: Direction): Destination | undefined {
  const edge = outermost(paths).at(to === 'down' ? -1 : 0)!;
  const list = edge.slice(0, -1);
  if (to === 'out') return list.length > 1 ? { target: list.slice(0, -1), where: 'after' } : undefined;
  const target = [...list, Number(edge.at(-1)) + (to === 'down' ? 1 : -1)];
  const where = ({ up: 'before', down: 'after', in: 'into' } as const)[to];
  return valueAt(effect, target) ? { target, where } : undefined;
}
