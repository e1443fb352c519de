// tsc declares every file that the code imports. This keeps those that the public types refer to, and names each import
// in full, as `"moduleResolution": "nodenext"` needs.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const folder = 'dist/types';
const relativeImport = /(?<=(?:from |import\()['"])\.[^'"]*(?=['"])/g;

const paths = new Set(
  [
    'modules/index.d.ts',
    'modules/three/index.d.ts',
    'modules/babylon/look/index.d.ts',
    'modules/three/look/index.d.ts',
    'main/vite/index.d.ts',
  ].map((path) => join(folder, path)),
);
const texts = new Map();
for (const path of paths) {
  const follow = (target) => {
    const named = existsSync(join(dirname(path), `${target}.d.ts`)) ? target : `${target}/index`;
    // tsc names an inferred type by its shortest path, and the one through Babylon's entry would fail a three.js game.
    const isEntry = join(dirname(path), named) === join(folder, 'modules/index');
    const file = isEntry ? named.replace(/index$/, 'runtime/public') : named;
    paths.add(join(dirname(path), `${file}.d.ts`));
    return `${file}.js`;
  };
  texts.set(path, readFileSync(path, 'utf8').replace(relativeImport, follow));
}

rmSync(folder, { recursive: true });
for (const [path, text] of texts) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
