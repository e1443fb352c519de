import { produce } from 'immer';
import type { Path } from '../../modules/fields/validate';
import type { Effect } from '../../modules/prefab/effect';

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
