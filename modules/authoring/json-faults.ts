import * as z from 'zod';
import { EffectError } from '../base/effect-error';
import { causeOf } from '../base/report';

/** Says where in another program's JSON a fault lies. */
export function within<Result>(place: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const path = issue?.path.length ? `${z.core.toDotPath(issue.path)}: ` : '';
    throw new EffectError(`${place}: ${issue ? `${path}${issue.message}.` : causeOf(cause)}`, { cause });
  }
}
