/**
 * Makes classic scripts of a CommonJS build, since the bundler cannot split one. The first sets the global `KUNAI`, and
 * fetches the others from beside itself when they are needed. Babylon.js is taken from the global `BABYLON`.
 */
import type { Plugin } from 'vite';
import manifest from '../../package.json' with { type: 'json' };

const oldest = manifest.peerDependencies['@babylonjs/core'].replace('^', '');

type Run = (exports: object, require: (name: string) => unknown, fetchPart: (name: string) => Promise<unknown>) => void;
type Part = [imports: string[], run: Run];

/** Its text goes into the first script, so it can use nothing else of this file. */
function start(oldest: string, entry: string, firstParts: Record<string, Part>): void {
  const page = globalThis as unknown as {
    BABYLON?: { Engine: { Version: string }; GLTFFileLoader?: unknown };
    KUNAI?: unknown;
  };
  const { src, nonce, crossOrigin } = document.currentScript as HTMLScriptElement;
  const parts = new Map(Object.entries(firstParts));
  const requests = new Map<string, Promise<unknown>>();
  const results = new Map<string, object>();

  function require(name: string): unknown {
    if (name === 'loaders' && !page.BABYLON!.GLTFFileLoader)
      throw new Error('it needs the script babylonjs.loaders.js');
    if (!parts.has(name)) return page.BABYLON;
    if (!results.has(name)) {
      try {
        parts.get(name)![1](results.set(name, {}).get(name)!, require, fetchPart);
      } catch (error) {
        results.delete(name);
        throw error;
      }
    }
    return results.get(name);
  }

  const request = (name: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement('script'), {
        nonce,
        crossOrigin,
        src: new URL(name, src).href,
      });
      Object.assign(script, { define: (part: Part) => parts.set(name, part) });
      script.onload = script.onerror = () => {
        script.remove();
        if (parts.has(name)) return resolve(name);
        requests.delete(name);
        reject(new Error(`Kunai's script ${script.src} did not load`));
      };
      document.head.append(script);
    });

  async function fetchPart(name: string, seen = new Set<string>()): Promise<void> {
    if (seen.has(name)) return;
    seen.add(name);
    if (!parts.has(name)) await (requests.get(name) ?? requests.set(name, request(name)).get(name));
    await Promise.all(parts.get(name)![0].map((other) => fetchPart(other, seen)));
  }

  // A script tag has no package manager to check its peers.
  const version = page.BABYLON?.Engine.Version;
  if (!version || version.localeCompare(oldest, 'en', { numeric: true }) < 0)
    throw new Error(
      `Kunai needs the script of Babylon.js ${oldest} or later before its own, and found ${version ?? 'none'}.`,
    );
  page.KUNAI = require(entry);
}

/** How the bundler writes `import('./part')` in CommonJS. */
const lazyImport = /Promise\.resolve\(\)(?=\.then\(\(\) => [^"\n]*require\(("\.\/[^"]+")\))/g;

export const scriptTag: Plugin = {
  name: 'kunai:script-tag',
  applyToEnvironment: ({ name }) => name === 'script',
  // A decoder works out where its WebAssembly would lie, although it is given the bytes. Vite would inline them again.
  transform: {
    order: 'pre',
    filter: { code: 'import.meta.url' },
    handler: (code) => code.replaceAll('import.meta.url', '({ url: "file:///" }).url'),
  },
  renderChunk(code, { dynamicImports }) {
    const changed = code.replace(lazyImport, '$$fetchPart($1)');
    const missed = dynamicImports.find(
      (name) => name.endsWith('.js') && !name.startsWith('@') && !changed.includes(`$fetchPart("./${name}")`),
    );
    return missed ? this.error(`Found no import of ${missed}.`) : changed;
  },
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      const importsOf = (name: string): string[] =>
        chunks.find(({ fileName }) => fileName === name)!.imports.filter((other) => other in bundle);
      const parts = new Map(
        chunks.map(({ fileName, code }) => {
          const imports = JSON.stringify(importsOf(fileName).map((name) => `./${name}`));
          return [fileName, `[${imports},(exports,require,$fetchPart)=>{"use strict";${code}\n}]`];
        }),
      );
      const entry = chunks.find(({ isEntry }) => isEntry)!;
      const first = new Set([entry.fileName]);
      for (const name of first) for (const other of importsOf(name)) first.add(other);
      for (const chunk of chunks) chunk.code = `document.currentScript.define(${parts.get(chunk.fileName)});`;
      entry.code = `(${start})("${oldest}","./${entry.fileName}",{${[...first].map((name) => `"./${name}":${parts.get(name)}`)}});`;
      for (const name of first) if (name !== entry.fileName) delete bundle[name];
    },
  },
};
