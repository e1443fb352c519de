import { EffectError } from '../../../modules/base/effect-error';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the system allows',
  EBUSY: 'another program is using it',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'the name is too long',
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function plainCause(error: unknown): string {
  return causes[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** An error that names the file and, in plain words, the cause: a system error or a phrase. One that names them already stays. */
export function fileError(path: string, action: 'read' | 'saved' | 'opened', cause: unknown): EffectError {
  if (cause instanceof EffectError) return cause;
  return new EffectError(`${path}: cannot be ${action}: ${plainCause(cause)}.`);
}

/** Names come from other people's files, and their control characters must not steer a terminal. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, '\uFFFD');
