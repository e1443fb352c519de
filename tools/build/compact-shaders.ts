import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';

/** Babylon.js finds directives and declarations line by line, so lines stay, and those lines keep their spaces. */
const readByBabylon = /^(#|(flat )?(attribute|varying|uniform) |var \w+: (texture|sampler)|var<(uniform|storage))/;

/** A space between two operators stays, since `a - -b` and `> =` would change their meaning. */
const idleSpace = /(?<=[\w()[\]{},;:]) (?=[^\w@])|(?<=\W) (?=[\w()[\]{}@])/g;

export function compactShader(source: string): string {
  const lines = source.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
  return lines
    .filter(Boolean)
    .map((line) => `${readByBabylon.test(line) ? line : line.replace(idleSpace, '')}\n`)
    .join('');
}

/** Shaders are strings to a minifier, which would leave their comments and spaces in. */
export const compactShaders: Plugin = {
  name: 'kunai:compact-shaders',
  enforce: 'pre',
  load: {
    filter: { id: /\.(wgsl|glsl)\?raw$/ },
    async handler(id) {
      const path = id.slice(0, -'?raw'.length);
      this.addWatchFile(path);
      return `export default ${JSON.stringify(compactShader(await readFile(path, 'utf8')))};`;
    },
  },
};
