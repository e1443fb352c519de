import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { declarationOf } from '../../../main/vite/declaration';
import { readEffect } from '../../../main/workspace/files/read-effect';
import { projectFolder } from '../../support/environment';

// Run it with --update after adding a preset or renaming a system.
it.each(['assets/presets', 'examples/arena/effects'])('%s has current declarations', async (folder) => {
  for (const name of readdirSync(join(projectFolder, folder)).filter((name) => name.endsWith('.vfx'))) {
    const file = join(projectFolder, folder, name);
    await expect(declarationOf(await readEffect(file))).toMatchFileSnapshot(`${file}.d.ts`);
  }
});
