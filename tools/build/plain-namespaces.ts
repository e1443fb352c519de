import type { Plugin } from 'vite';
import { isLibrary } from './environments.ts';

const helperImport = /^import \{ \w+ as __exportAll \} from ".*";\n/m;
const helperCall = /\/\* @__PURE__ \*\/ __exportAll\((\{[^}]*\})\)/g;
const member = /([\w$]+): \(\) => ([\w$]+)/g;

/**
 * For the library: where files share a chunk, `import()` gives each one's exports as a plain object of getters. The
 * bundler would build those with a helper, in a file of its own that every game has to fetch.
 */
export const plainNamespaces: Plugin = {
  name: 'kunai:plain-namespaces',
  applyToEnvironment: isLibrary,
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    for (const chunk of chunks)
      chunk.code = chunk.code
        .replace(helperImport, '')
        .replace(helperCall, (_, members: string) => members.replace(member, 'get $1() { return $2; }'));
    const helpers = chunks.find(({ name }) => name === 'rolldown-runtime')!;
    delete bundle[helpers.fileName];
    const user = chunks.find(({ fileName, code }) => fileName in bundle && /rolldown-runtime|__exportAll/.test(code));
    if (user) this.error(`${user.fileName} still needs the bundler's helpers.`);
  },
};
