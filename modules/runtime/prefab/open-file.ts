/** Stands in for `fetch`, which in Node takes no `file:` URL. Rejects with the cause. */
export async function openFile(url: string, signal: AbortSignal): Promise<Response> {
  const [fs, file] = [process.getBuiltinModule('fs'), new URL(url)];
  const stats = await fs.promises.stat(file).catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error(`there is no file at ${cause.path}`, { cause }) : cause;
  });
  // A pipe would never answer.
  if (!stats.isFile()) throw new Error('it is not a file');
  // A stream that is made too late reports this where nothing listens, which ends the process.
  signal.throwIfAborted();
  const { Readable } = process.getBuiltinModule('stream');
  return new Response(Readable.toWeb(fs.createReadStream(file, { signal })) as ReadableStream);
}
