import { EffectError } from './effect-error';

/** Code that is fetched like a file, so that a game downloads it only if it is used. */
export class Lazy<Code = unknown> {
  loaded: Code | undefined = undefined;
  #loading: Promise<Code> | undefined;
  readonly #import: () => Promise<Code>;

  constructor(importCode: () => Promise<Code>) {
    this.#import = importCode;
  }

  /** For where it has to have been loaded. */
  get code(): Code {
    if (!this.loaded) throw new Error(`This code is not loaded: ${this.#import}`);
    return this.loaded;
  }

  /** After a failure, the next call tries again. */
  load(): Promise<Code> {
    return (this.#loading ??= this.#import()
      .then(
        (code) => (this.loaded = code),
        (cause: Error) => {
          throw new EffectError(`Kunai could not load a part of its code: ${cause.message}`, { cause });
        },
      )
      .finally(() => (this.#loading = undefined)));
  }
}

export const lazy = <Code>(importCode: () => Promise<Code>): Lazy<Code> => new Lazy(importCode);

export function loadAll(parts: readonly Lazy[]): Promise<unknown> {
  return Promise.all(parts.map((part) => part.loaded ?? part.load()));
}
