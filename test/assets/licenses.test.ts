import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { projectFolder } from '../support/environment';

it('ships the licence of the font that is bundled', () => {
  const read = (path: string) => readFileSync(join(projectFolder, path), 'utf8');
  expect(read('assets/licenses/Inter.txt')).toBe(read('node_modules/@fontsource-variable/inter/LICENSE'));
});
