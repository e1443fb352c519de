import type { Plugin } from 'vite';

/** The order that compressed best of those tried. A file goes by its longest match, and with none it comes first. */
const folders = [
  'shaders/particle/',
  'shaders/particle/features/',
  'modules/fields/gradients',
  'modules/compiler/draw-shader',
  'modules/stack/shape/',
  'modules/stack/trails',
  'modules/fields/',
  'shaders/language/wgsl/',
  'modules/format/',
  'modules/compiler/binder',
  'modules/compiler/draw-',
  'modules/compiler/forecast/',
  'modules/compiler/',
  'modules/simulation/plan/system-plan',
  'modules/runtime/draws/group',
  'modules/runtime/draws/batcher',
  'modules/simulation/cpu/',
  'modules/simulation/system-group',
  'modules/simulation/plan/',
  'modules/compiler/forecast/forecast',
  'modules/base/',
  'modules/simulation/timeline',
  'modules/simulation/',
  'modules/stack/',
  'modules/runtime/',
  'modules/babylon/',
  'modules/babylon/instance-root',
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
