import { memoized } from '../../modules/base/memoized';
import { Expander, type Expansion } from '../../modules/compiler/nesting/expand';
import { keyOf, type NestedFiles } from '../../modules/compiler/nesting/nested-files';
import { FieldError, type Path } from '../../modules/fields/validate';
import type { Effect, System } from '../../modules/format/effect';
import { nestedFilesOf } from '../../modules/format/nesting';
import { serializeEffect } from '../../modules/format/write';
import { checkFileSize } from './effect-text';
import { valueAt, withValue } from './paths';

/** The preview asks in every frame. */
const filesOf = memoized(nestedFilesOf);

/** The nested effects as they were last read from disk, and what a document makes of them. */
export class NestingState {
  private expander: Expander;
  private made = new WeakMap<Effect, Expansion>();
  private path: string | undefined;

  constructor(private readonly files: NestedFiles = new Map()) {
    this.expander = new Expander(files);
  }

  /** The same object for the same effect. `path` is its file. */
  expand(effect: Effect, path: string | undefined): Expansion {
    if (path !== this.path) [this.path, this.expander, this.made] = [path, new Expander(this.files), new WeakMap()];
    if (!this.made.has(effect)) this.made.set(effect, this.attempt(effect));
    return this.made.get(effect)!;
  }

  /** The nested effect at `at` becomes a group, which plays the same. Throws a `FieldError`. */
  unpack(effect: Effect, at: Path): Effect {
    const filled = this.expander.unpack(effect, at, this.path);
    const { nested: _, ...group } = valueAt<System>(filled, at);
    const unpacked = withValue(filled, at, { ...group, group: true });
    checkFileSize(serializeEffect(unpacked));
    return unpacked;
  }

  /** As it is saved. None while it is missing or damaged. */
  effectAt(file: string): Effect | undefined {
    const read = this.files.get(keyOf(file));
    return read && 'effect' in read ? read.effect : undefined;
  }

  hasRead(effect: Effect): boolean {
    return filesOf(effect).every((file) => this.files.has(keyOf(file)));
  }

  private attempt(effect: Effect): Expansion {
    try {
      return this.expander.expand(effect, this.path);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      const message = `It plays without its groups and its Loop switch: ${error.message}`;
      return { effect, problems: [{ path: [], message }] };
    }
  }
}
