import { type Blueprint, hasSameStructure } from './blueprint';
import { type Program, programFor } from './program';

/** The values of one system's fields, as its kernels read them. They never change. */
export class Settings {
  /** An executor notes here where it has put a copy, which holds for as long as `home` is its present one. */
  home: object | undefined = undefined;
  offset = 0;

  constructor(readonly ints: Int32Array) {}
}

/** A system's kernels and their values. */
export class CompiledSystem {
  readonly program: Program;
  readonly settings: Settings;

  /** Only what differs from `earlier` is worked out again. */
  constructor(
    readonly blueprint: Blueprint,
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
