/**
 * A `.unitypackage` is a gzipped tar with a folder for each asset, named by its GUID. The folder holds `asset`,
 * `asset.meta`, and `pathname`, which says where the asset goes. It is read into memory, and never unpacked on disk.
 */
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { normalize } from 'pathe';
import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { guidInMeta, isLfsPointer, lfsAdvice } from '../../../modules/authoring/unity/format/read-yaml';
import { EffectError } from '../../../modules/base/effect-error';
import { limits } from '../../../modules/base/limits';
import { causeOf } from '../../../modules/base/report';
import { checkBundleSize, quoted } from '../../../modules/format/bundle/layout';

/** Each file has a folder and up to four entries, and each of the project's folders has three. */
const mostEntries = 16 * limits.bundleEntries;
const smaller = "In Unity, export only the effects that you need, or import them from the project's folder";
const damaged = 'it is damaged or cut short';

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

async function unzipped(bytes: Uint8Array): Promise<Buffer> {
  checkBundleSize(bytes.length);
  if (isLfsPointer(bytes)) throw new Error(lfsAdvice);
  if (!isGzip(bytes)) throw new Error(bytes.length > 0 ? 'it is not a gzipped tar file' : 'the file is empty');
  const options = { maxOutputLength: limits.bundleBytes, chunkSize: 2 ** 20 };
  const tar = await promisify(gunzip)(bytes, options).catch(({ code }: NodeJS.ErrnoException) => {
    const tooLarge = `it unpacks to more than the limit of ${limits.bundleBytes / 2 ** 20} MiB. ${smaller}`;
    throw new Error(code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : damaged);
  });
  // The parser would unpack it again, past the limit.
  if (isGzip(tar)) throw new Error('it is gzipped twice. Unpack it once');
  return tar;
}

/** Tools on Windows write backslashes, and others start with `./`. Names that only some disks refuse do no harm here. */
function plainPath(name: string, what: string): string {
  const parts = name.split(/[\\/]/);
  if (name.length > limits.pathLength || /^([\\/]|[a-z]:)|\p{Cc}/iu.test(name) || parts.includes('..'))
    throw new Error(`its ${what} ${quoted(name)} is not a plain path inside the package`);
  return normalize(parts.filter(Boolean).join('/'));
}

/** The regular files of a tar, by name. */
function entriesOf(tar: Buffer): Map<string, Uint8Array> {
  const entries = new Map<string, Uint8Array>();
  let count = 0;
  const take = (entry: ReadEntry): void => {
    if (++count > mostEntries) throw new Error(`it holds more than ${mostEntries} entries. ${smaller}`);
    const name = plainPath(entry.path, 'entry');
    if (entry.type === 'Directory') return void entry.resume();
    if (!/^(Old|Contiguous)?File$/.test(entry.type))
      throw new Error(`its entry ${quoted(name)} is ${/Link$/.test(entry.type) ? 'a link' : 'not a regular file'}`);
    if (entries.has(name)) throw new Error(`it holds ${quoted(name)} twice`);
    if (entry.size > limits.imageBytes)
      throw new Error(`its entry ${quoted(name)} is larger than the limit of ${limits.imageBytes / 2 ** 20} MiB`);
    entries.set(name, new Uint8Array());
    // The parser has the whole tar at once, so each entry is one view of it.
    entry.on('data', (bytes) => entries.set(name, bytes));
  };
  const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry: take });
  parser.on('ignoredEntry', take).on('error', () => {
    throw new Error(count > 0 ? damaged : 'it is not a gzipped tar file');
  });
  let hasEnd = false;
  parser.on('nullBlock', () => (hasEnd = true)).end(tar);
  if (!hasEnd) throw new Error(damaged);
  return entries;
}

function assetsOf(entries: Map<string, Uint8Array>): Map<string, Uint8Array> {
  const assets = [...entries].filter(([name]) => /(^|\/)[\da-f]{32}\/asset$/i.test(name));
  if (assets.length === 0) throw new Error('it holds no Unity assets');
  if (assets.length > limits.bundleEntries)
    throw new Error(`it holds more than ${limits.bundleEntries} files. ${smaller}`);
  // Some versions of Unity add a second line, such as "00".
  const paths = new Map(
    [...entries]
      .filter(([name]) => name.endsWith('/pathname'))
      .map(([name, bytes]) => {
        const [line] = new TextDecoder().decode(bytes.subarray(0, 8 * limits.pathLength)).split(/[\r\n\0]/);
        return [name.replace(/pathname$/, 'asset'), plainPath(line, 'file')];
      }),
  );
  const files = new Map<string, Uint8Array>();
  const taken = new Set<string>();
  for (const [name, bytes] of assets) {
    const path = paths.get(name) ?? '.';
    if (path === '.') throw new Error(`it is damaged: its entry ${quoted(name)} has no pathname`);
    const stored = entries.get(`${name}.meta`) ?? new Uint8Array();
    // Before Unity 5, the settings were binary.
    const meta = guidInMeta(stored) ? stored : Buffer.from(`guid: ${name.split('/').at(-2)}\n`);
    for (const [file, content] of Object.entries({ [path]: bytes, [`${path}.meta`]: meta })) {
      if (taken.has(file.toLowerCase())) throw new Error(`it holds ${quoted(file)} twice`);
      taken.add(file.toLowerCase());
      files.set(file, content);
    }
  }
  return files;
}

/** Its files and their `.meta` files, by path in a project. Throws an `EffectError` that names the file and the cause. */
export async function readPackage(bytes: Uint8Array, fileName: string): Promise<Map<string, Uint8Array>> {
  try {
    return assetsOf(entriesOf(await unzipped(bytes)));
  } catch (error) {
    throw new EffectError(`${fileName}: cannot be opened as a Unity package: ${causeOf(error)}.`, { cause: error });
  }
}
