import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig, type EnvironmentOptions } from 'vite';
import { arrowFunctions } from './tools/build/arrow-functions.ts';
import { emscriptenModules } from './tools/build/emscripten-modules.ts';
import { inlineNumbers } from './tools/build/inline-numbers/plugin.ts';
import { plainNamespaces } from './tools/build/plain-namespaces.ts';
import { scriptTag } from './tools/build/script-tag.ts';
import { sharedList } from './tools/build/shared-list.ts';
import { shortNames } from './tools/build/short-names/plugins.ts';
import { folderByFolder } from './tools/build/folder-by-folder.ts';
import { withoutEditorOnly } from './tools/build/without-editor-only.ts';
import manifest from './package.json' with { type: 'json' };

const source = (path: string): string => resolve(import.meta.dirname, path);

/** Set `KUNAI_DIST` to keep builds that run at the same time apart, such as `dist/other`. */
const output = (folder: string): string => resolve(import.meta.dirname, process.env.KUNAI_DIST ?? 'dist', folder);

const existing = (entries: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path)));

/** The notices of the packages that are bundled. */
const license = { fileName: 'LICENSES.md' };

const pages: EnvironmentOptions = {
  build: {
    outDir: output('pages'),
    license,
    modulePreload: false,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      input: existing({
        editor: source('renderer/index.html'),
        capture: source('renderer/tools/capture/index.html'),
        chooser: source('renderer/shell/host/chooser/index.html'),
        // As an entry it shares the editor's chunks. Vite's own workers would bundle the engine a second time.
        'thumbnail-worker': source('renderer/project/thumbnails/thumbnail-worker.ts'),
      }),
      output: { entryFileNames: ({ name }) => (name.endsWith('-worker') ? '[name].js' : 'assets/[name]-[hash].js') },
    },
  },
};

/** Everything but Electron and Vite is bundled, so the packaged app carries no `node_modules`. */
const main: EnvironmentOptions = {
  consumer: 'server',
  resolve: { noExternal: true, external: ['electron', 'vite'] },
  build: {
    outDir: output('main'),
    target: 'node20',
    license,
    rolldownOptions: {
      input: existing({
        cli: source('main/cli/main.ts'),
        electron: source('main/app/main.ts'),
        'hidden-window': source('main/server/capture/hidden-window.ts'),
        vite: source('main/vite/index.ts'),
        'vite-client': source('main/vite/client.ts'),
      }),
      // Flat, so that `import.meta.url` names the same folder in every chunk.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** A sandboxed preload has to be a single CommonJS file. */
const preload: EnvironmentOptions = {
  consumer: 'server',
  resolve: { noExternal: true, external: ['electron'] },
  build: {
    outDir: output('main'),
    emptyOutDir: false,
    rolldownOptions: {
      input: source('main/app/preload.ts'),
      output: { format: 'cjs', entryFileNames: 'preload.cjs' },
    },
  },
};

/** Only what is `editorOnly` uses the gizmos. */
const treeshake = { moduleSideEffects: (id: string) => !id.includes('/stack/gizmos/') };

/** What every game needs stays in one piece, which compresses better than the many that lazy code would share. */
const runtime = { name: 'runtime', tags: ['$initial' as const] };

/** Small parts that are often needed together share a file, since each file costs a request, and its hash costs every game. */
const together = {
  wgsl: /shaders?\/wgsl\.ts/,
  world: /behaviors\/(coll|trigger|external|world)|world-(paths|moves)/,
  motion: /behaviors\/(.*velocity|noise)/,
  events: /event-(kernels|streams)|compiler\/(reports|requests)/,
  // Before the lights, which would else take these in, and so load for every game on WebGPU.
  internals: /late-internals|game-shaders/,
  lights: /lights\/|(scene-lights|behaviors\/lights|particle\/features\/lighting|shading\/lighting|light-record)\.ts/,
  sheet: /behaviors\/texture-sheet|particle\/features\/flipbook|flipbook-code/,
  noise: /particle\/features\/(dissolve|distortion)/,
  images: /read-image|asset-limits/,
  tables: /table-layout|mesh-drawing|shape-table|assets\/assets/,
  body: /game-(body|surface)/,
  beams: /simulation\/beams\/|geometry\/beam/,
  quads: /snapshots|screen-quad/,
  inspect: /read-system|mirror-motion/,
  loops: /simulation\/(prewarm|close-calls)|rare-parts|oklab/,
};

const codeSplitting = { groups: [runtime, ...Object.entries(together).map(([name, test]) => ({ name, test }))] };

/** Each engine has a build of its own. Were they one, what they share would be a second file in every first download. */
const libraryFor = (engine: RegExp, entry: string, folder: string): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir: output(folder),
    minify: false,
    lib: { entry: source(entry), formats: ['es'], fileName: 'index' },
    rolldownOptions: {
      // WebAssembly is inlined, since a game's bundler may not know how to import it.
      external: [engine, ...Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(/(?!.*\\.wasm)|$)`))],
      treeshake,
      optimization: { inlineConst: true },
      // A game's bundler names its files after these, with hashes of its own, and lists them all in the first download.
      // With one name the list is short, and a game's maker can tell which files are Kunai's.
      output: { chunkFileNames: '[name]/kunai.js', codeSplitting },
    },
  },
});

const library = libraryFor(/^@babylonjs\//, 'modules/index.ts', 'library');
const three = libraryFor(/^three(\/|$)/, 'modules/three/index.ts', 'three');

/** The editor's look is built apart, so that it adds nothing to the first download of a game that leaves it out. */
const lookFor = (engine: RegExp, name: string): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir: output(`look/${name}`),
    minify: false,
    lib: { entry: source(`modules/${name}/look/index.ts`), formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: engine, output: { chunkFileNames: '[name].js' } },
  },
});

const looks = { babylonLook: lookFor(/^@babylonjs\//, 'babylon'), threeLook: lookFor(/^three(\/|$)/, 'three') };

/** The library again, for a script tag. */
const script: EnvironmentOptions = {
  consumer: 'client',
  build: {
    outDir: output('script'),
    license,
    lib: { entry: source('modules/index.ts'), formats: ['cjs'] },
    rolldownOptions: {
      external: /^@babylonjs\//,
      treeshake,
      output: {
        entryFileNames: 'kunai.js',
        chunkFileNames: '[name]-[hash].js',
        codeSplitting,
        dynamicImportInCjs: false,
        paths: (id) => id.split('/')[1],
      },
    },
  },
};

const librarySources = {
  entries: [source('modules/index.ts'), source('modules/three/index.ts')],
  companions: [source('main/vite/client.ts')],
  tsconfig: source('tsconfig.json'),
};

/** The mode `editor` leaves out the library, which takes longest. */
export default defineConfig(({ mode }) => ({
  root: source('renderer'),
  base: './',
  publicDir: false,
  logLevel: 'warn',
  plugins: [
    emscriptenModules,
    folderByFolder,
    withoutEditorOnly,
    shortNames(librarySources),
    arrowFunctions,
    inlineNumbers,
    sharedList,
    plainNamespaces,
    scriptTag,
  ],
  build: { emptyOutDir: true, reportCompressedSize: false, rolldownOptions: { checks: { bundlerTimings: false } } },
  environments: { client: pages, main, preload, ...(mode !== 'editor' && { library, three, script, ...looks }) },
}));
