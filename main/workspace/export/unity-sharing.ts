/** Each prefab's export has its own copy of a texture or model. In a folder, all of them use one in `shared/`. */
import { basename, join } from 'pathe';
import { guidInMeta } from '../../../modules/authoring/unity/format/read-yaml';
import { unityLimits } from '../../../modules/authoring/unity/limits';
import { assetExtensions, hasExtension } from '../files/file-types';
import { readRegularFile } from '../files/read-file';
import { versionOf } from '../files/version-of';
import type { Changes } from '../files/write-outputs';

export async function withSharedAssets(given: Changes, out: string): Promise<Changes> {
  const files = new Map(given);
  const [sharedGuids, newGuids] = [new Map<string, string>(), new Map<string, string>()];
  const taken = new Set<string>();
  for (const [name, content] of given) {
    const meta = given.get(`${name}.meta`);
    if (!content || typeof meta !== 'string' || !hasExtension(name, assetExtensions)) continue;
    const guid = guidInMeta(Buffer.from(meta))!;
    // The same image may be imported in two ways, as with another wrap mode.
    const key = [versionOf(content), meta.replace(guid, '')].join();
    files.delete(name);
    files.delete(`${name}.meta`);
    if (!sharedGuids.has(key)) {
      let place = `shared/${basename(name)}`;
      for (let copy = 2; taken.has(place.toLowerCase()); copy++) place = `shared/${copy}/${basename(name)}`;
      taken.add(place.toLowerCase());
      const former = await readRegularFile(join(out, `${place}.meta`), unityLimits.textBytes).catch(() => undefined);
      sharedGuids.set(key, (former && guidInMeta(former)) || crypto.randomUUID().replaceAll('-', ''));
      files.set(place, content).set(`${place}.meta`, meta.replace(guid, sharedGuids.get(key)!));
    }
    newGuids.set(guid, sharedGuids.get(key)!);
  }
  const repointed = (text: string): string =>
    text.replace(/(?<=guid: )[\da-f]{32}/g, (guid) => newGuids.get(guid) ?? guid);
  for (const [name, content] of files) {
    if (typeof content === 'string' && hasExtension(name, ['mat', 'prefab'])) files.set(name, repointed(content));
  }
  return files;
}
