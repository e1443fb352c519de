import { open, stat } from 'node:fs/promises';

/** A file's first bytes, and none for what is not a regular file. */
export async function readStart(path: string, count: number): Promise<Uint8Array> {
  if (!(await stat(path)).isFile()) return new Uint8Array();
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(new Uint8Array(count), 0, count, 0).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}
