// npm runs this twice when it installs from a git URL, and for `npm install` and the first `npx kunai` in a clone.
// So it makes only what is missing; `prepack` makes everything afresh.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const products = { build: 'dist/main/cli.js', types: 'dist/types/modules/index.d.ts' };

for (const [script, product] of Object.entries(products)) {
  if (!existsSync(product)) execSync(`npm run -s ${script}`, { stdio: 'inherit' });
}
