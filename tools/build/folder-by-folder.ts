import type { Plugin } from 'vite';

/** The order that compressed best of those tried. A file goes by its longest match, and with none it comes first. */
const folders = [
  'modules/base/pose',
  'shaders/language/wasm/',
  'shaders/language/',
  'modules/fields/gradients',
  'modules/fields/curves',
  'modules/compiler/draw-shader',
  'shaders/particle/',
  'modules/stack/shape/',
  'modules/fields/',
  'modules/format/',
  'modules/compiler/draw-',
  'modules/compiler/forecast/',
  'modules/stack/',
  'modules/base/',
  'modules/compiler/',
  'modules/simulation/emitter-poses',
  'modules/simulation/plan/',
  'modules/simulation/system-simulation',
  'modules/simulation/',
  'modules/runtime/draws/group',
  'modules/runtime/',
  'modules/runtime/prefab/',
  'modules/compiler/forecast/forecast',
  'modules/babylon/',
  'modules/simulation/backlog',
];

const longestFirst = folders.toSorted((a, b) => b.length - a.length);
const rankOf = (id: string): number => folders.indexOf(longestFirst.find((folder) => id.includes(folder)) ?? '');

/**
 * For the library: its files are joined folder by folder, as far as their imports allow, and not as they are first
 * imported. Gzip looks back only 32 KB, so like code compresses better together.
 */
export const folderByFolder: Plugin = {
  name: 'kunai:folder-by-folder',
  applyToEnvironment: ({ name }) => name === 'library',
  transform: {
    filter: { id: /modules\/index\.ts$/ },
    async handler(code, entry) {
      const [seen, files] = [new Set<string>(), [] as string[]];
      const visit = async (id: string): Promise<void> => {
        if (!id.endsWith('.ts') || seen.has(id)) return;
        seen.add(id);
        for (const imported of (await this.load({ id, resolveDependencies: true })).importedIds) await visit(imported);
        files.push(id);
      };
      await visit((await this.resolve('./babylon/api', entry))!.id);
      const imports = files.sort((a, b) => rankOf(a) - rankOf(b)).map((id) => `import ${JSON.stringify(id)};`);
      return imports.join('') + code;
    },
  },
};
