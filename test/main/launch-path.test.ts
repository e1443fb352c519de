import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { launchPathOf } from '../../main/app/launch-path';

const path = resolve('/work folder', 'my ประกาย.vfx');

it.each([
  [['kunai', '--no-sandbox', 'my ประกาย.vfx'], false, path],
  [['kunai', pathToFileURL(path).href], false, path],
  [['electron', '.', path], true, path],
  [['electron', '--no-sandbox', '.'], true, undefined],
])('finds the file in %j', (argv, isDefaultApp, expected) => {
  expect(launchPathOf(argv, '/work folder', isDefaultApp)).toBe(expected);
});
