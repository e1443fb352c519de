import { produce } from 'immer';
import type { Path } from '../../modules/fields/validate';
import type { Effect } from '../../modules/format/effect';

export function valueAt<T>(root: unknown, path: Path): T {
  return path.reduce((parent, part) => (parent as Record<string | number, unknown>)[part], root) as T;
}

export function withValue(effect: Effect, path: Path, value: unknown): Effect {
  return produce(effect, (draft) => {
    valueAt<Record<string | number, unknown>>(draft, path.slice(0, -1))[path[path.length - 1]] = value;
  });
}

export function isWithin(path: Path, branch: Path): boolean {
  return branch.every((part, i) => path[i] === part);
}

/** Those of the paths of systems that lie in no other's branch, depth first. */
export function outermost(paths: readonly Path[]): Path[] {
  const roots = paths.filter((path) => !paths.some((other) => other.length < path.length && isWithin(path, other)));
  return roots.sort((a, b) => {
    const fork = a.findIndex((part, i) => part !== b[i]);
    return Number(a[fork]) - Number(b[fork]);
  });
}
