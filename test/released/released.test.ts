/** Each numbered folder holds files that a release wrote, and the states that it gave. They are never edited. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readEffect } from '../../main/workspace/files/read-effect';
import { allSystems } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { serializeEffect } from '../../modules/format/write';
import { stackEntries } from '../../modules/stack/stack';
import { mended } from './mended';
import { statesOf } from './states';

/** Every place where two states differ by more than the rounding of 32-bit floats can add up to. */
function differences(actual, saved, path = ''): string[] {
  if (typeof saved === 'object') {
    if (actual?.length !== saved.length) return [`${path} has ${actual?.length} entries, not ${saved.length}`];
    return Object.keys(saved).flatMap((key) =>
      differences(actual?.[key], saved[key], `${path}/${saved[key].name ?? key}`),
    );
  }
  const isExact = typeof saved === 'string' || /\/(id|born|alive)$/.test(path);
  const agrees = isExact ? actual === saved : Math.abs(actual - saved) <= 1e-4 * Math.max(1, Math.abs(saved));
  return agrees ? [] : [`${path} is ${actual}, not ${saved}`];
}

function isMended(file: string, difference: string): boolean {
  const [, name, ...path] = difference.split(' ')[0].split('/');
  const attribute = path.find((part) => !/^(means|samples|\d+)$/.test(part)) ?? 'alive';
  return mended.some((row) => row[0] === file && row[1] === name && row[2].includes(attribute));
}

const versions = readdirSync(import.meta.dirname).filter((name) => /^\d+$/.test(name));

describe.each(versions)('files of format version %s', (version) => {
  const folder = join(import.meta.dirname, version);
  const lines = readFileSync(join(folder, 'states.jsonl'), 'utf8').trim().split('\n');
  const records = lines.map((line) => JSON.parse(line));
  const files = [...new Set<string>(records.map(({ file }) => file))];

  it.each(records)('$file has its particles at $time s', async ({ file, time, systems }) => {
    const found = differences(await statesOf(join(folder, file), time), systems);
    expect(found.filter((difference) => !isMended(`${version}/${file}`, difference))).toEqual([]);
  });

  it.each(files.filter((file) => file.endsWith('.vfx')))('%s opens whole, and saves whole', (file) => {
    const text = readFileSync(join(folder, file), 'utf8');
    const { version: _, ...settings } = JSON.parse(text);
    expect(JSON.parse(serializeEffect(parseEffect(text, file)))).toMatchObject(settings);
  });

  it('use every module that the release had, in a system with particles', async () => {
    const used = new Set();
    for (const { file, systems } of records) {
      allSystems(await readEffect(join(folder, file))).forEach(({ system }, i) => {
        for (const [name] of stackEntries) if (system[name].enabled && systems[i].alive > 0) used.add(name);
      });
    }
    expect([...used].sort()).toEqual(JSON.parse(readFileSync(join(folder, 'modules.json'), 'utf8')));
  });
});

it('tells a changed state from a saved one', () => {
  const saved = [{ name: 'A', alive: 2, samples: [{ position: [1, 2, 3] }] }];
  expect(differences([{ name: 'A', alive: 3, samples: [{ position: [1, 2.001, NaN] }] }], saved)).toHaveLength(3);
});
