import type { Kernel } from '../../shaders/language/kernel';
import { type Blueprint, hasSameStructure } from './blueprint';
import { type Program, programFor } from './program';

/** The values of one system's fields, as its kernels read them. */
export class Settings {
  /** An executor notes here where it has put a copy, which holds for as long as `home` is its present one. A write clears it. */
  home: object | undefined = undefined;
  offset = 0;
  /** Each kernel that the CPU has run with them, and then its code. Searching these few is quicker than a map. */
  readonly used: WeakKey[] = [];

  /** `kernels` have these values built in, and the CPU runs them in place of the general ones. */
  constructor(
    readonly ints: Int32Array,
    readonly kernels?: ReadonlyMap<Kernel, Kernel>,
  ) {}
}

/** A system's kernels and their values. */
export class CompiledSystem {
  readonly program: Program;
  settings: Settings;

  /** Only what differs from `earlier` is worked out again. */
  constructor(
    public blueprint: Blueprint,
    earlier?: CompiledSystem,
  ) {
    this.program = earlier && hasSameStructure(blueprint, earlier.blueprint) ? earlier.program : programFor(blueprint);
    const { binder } = this.program.stack;
    const ints =
      earlier?.program === this.program
        ? binder.rewrite(blueprint, earlier.blueprint, earlier.settings.ints)
        : binder.write(blueprint);
    this.settings = ints === earlier?.settings.ints ? earlier.settings : new Settings(ints);
  }
}
