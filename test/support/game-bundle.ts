import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Rolldown } from 'vite';
import { distFolder } from './environment';

export interface Download {
  name: string;
  code: string;
  gzippedBytes: number;
  /** The npm packages in it, and Kunai's files by their paths in the project. */
  packages: string[];
  sources: string[];
}

const packageOf = (id: string) => /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(id)?.[1];

/** Its package, or the folder of its part of the library. */
function nameOf({ facadeModuleId, moduleIds }: Rolldown.OutputChunk): string {
  const id = facadeModuleId ?? moduleIds.at(-1)!;
  return packageOf(id) ?? basename(dirname(id));
}

/** The library's build marks where each source file starts. */
const sourcesIn = (file: string) =>
  [...readFileSync(file, 'utf8').matchAll(/^\/\/ (\S+\/\S+)$/gm)].map(([, path]) => path);

function downloadOf(name: string, chunks: Rolldown.OutputChunk[]): Download {
  const ids = chunks.flatMap(({ moduleIds }) => moduleIds).filter((id) => !id.startsWith('\0'));
  return {
    name,
    code: chunks.map(({ code }) => code).join(''),
    gzippedBytes: chunks.reduce((sum, { code }) => sum + gzipSync(code).length, 0),
    packages: [...new Set(ids.flatMap((id) => packageOf(id) ?? []))].sort(),
    sources: ids.filter((id) => !packageOf(id)).flatMap(sourcesIn),
  };
}

/**
 * Bundles all that the built library exports as a game would, with Vite's defaults and Babylon.js left out. Each lazy
 * part is given with everything that it needs beyond the first download, so two of them can share a chunk.
 */
export async function bundleForGame() {
  // Only now, so that the benchmark's other parts run on a machine without it.
  const { build } = await import('vite');
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: {
        input: join(distFolder, 'library/index.js'),
        preserveEntrySignatures: 'strict',
        external: [/^@babylonjs\//],
      },
    },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const withImports = (chunk: Rolldown.OutputChunk) => {
    const needed = new Set([chunk]);
    for (const { imports } of needed)
      for (const other of chunks) if (imports.includes(other.fileName)) needed.add(other);
    return [...needed];
  };
  const entry = withImports(chunks.find(({ isEntry }) => isEntry)!);
  // Every game loads one of the two shader languages, so the longer counts.
  const languages = chunks.filter((chunk) => chunk.isDynamicEntry && /^(wgsl|glsl)/.test(nameOf(chunk)));
  const [first] = languages
    .map((language) => [...new Set([...entry, ...withImports(language)])])
    .sort((a, b) => downloadOf('', b).gzippedBytes - downloadOf('', a).gzippedBytes);
  const lazy = chunks
    .filter((chunk) => !languages.includes(chunk))
    .filter((chunk) => chunks.some(({ dynamicImports }) => dynamicImports.includes(chunk.fileName)))
    .map((chunk) =>
      downloadOf(
        nameOf(chunk),
        withImports(chunk).filter((needed) => !first.includes(needed)),
      ),
    );
  return { first: downloadOf('first download', first), lazy, whole: downloadOf('everything', chunks) };
}
