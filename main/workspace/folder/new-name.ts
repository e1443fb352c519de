/** Which names a file of a folder may take. A game's folder is shared, so they have to hold on every system. */
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isPassedOver } from './scan-folder';

const folded = (name: string): string => name.normalize().toLowerCase();

function faultIn(part: string): string | undefined {
  const [mark] = /[<>:"\\|?*\p{Cc}]/u.exec(part) ?? [];
  if (part === '') return 'it needs a name';
  if (part === '..') return 'that lies outside the open folder';
  if (mark) return `a name cannot hold ${/\p{Cc}/u.test(mark) ? 'a tab or a line break' : mark}`;
  if (isPassedOver(part)) return `“${part}” would be hidden from the browser`;
  if (/^ |[ .]$/.test(part)) return 'a name cannot start with a space, or end with a space or a dot';
  if (/^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(part)) return `Windows does not allow the name “${part}”`;
  return undefined;
}

/** Why nothing new can be put at `name`, if so. The file at `own` may change its letter case. */
export async function obstacleAt(folder: string, name: string, own?: string): Promise<string | undefined> {
  const parts = name.split('/');
  const fault = parts.map(faultIn).find(Boolean);
  if (fault) return fault;
  let inner = '';
  for (const [index, part] of parts.entries()) {
    const isLast = index === parts.length - 1;
    const entries = await readdir(join(folder, inner), { withFileTypes: true });
    const alike = entries.filter((entry) => folded(entry.name) === folded(part) && inner + entry.name !== own);
    const taken = alike.find((entry) => entry.name === part) ?? alike.at(0);
    if (!taken) return undefined;
    if (taken.name !== part) return `“${inner}${taken.name}” exists, and Windows and macOS do not tell the two apart`;
    if (isLast) return `“${name}” already exists`;
    if (!taken.isDirectory()) return `“${inner}${part}” is ${taken.isSymbolicLink() ? 'a link' : 'not a folder'}`;
    inner += `${part}/`;
  }
  return undefined;
}
