import { TooLargeError } from '../asset-limits';

/** Wraps a loader's own error, which says what it tripped on but not what that means. */
export function damaged(format: string): (cause: unknown) => never {
  return (cause) => {
    if (cause instanceof TooLargeError) throw cause;
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`it is damaged, or is not ${format} (${detail.slice(0, 200)})`, { cause });
  };
}
