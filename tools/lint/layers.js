// The rule that imports point one way. It sees type imports, re-exports and import() alike.
import { builtinModules } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';

/** Each may import those before it. Folders on one line may not import each other. */
const order = [
  ['shaders'],
  ['modules/base'],
  ['modules/fields'],
  ['modules/assets'],
  ['modules/stack'],
  ['modules/format'],
  ['modules/compiler'],
  ['modules/simulation'],
  ['modules/runtime'],
  ['modules/babylon', 'modules/three'],
  ['modules/authoring', 'modules/index'],
  ['modules/protocol'],
  ['main', 'renderer'],
  ['tools'],
];

/** Packages that only some layers may know. */
const confined = [
  { name: 'Node', pattern: new RegExp(`^(node:|(${builtinModules.join('|')})$)`), layers: ['main', 'tools'] },
  { name: 'Electron', pattern: /^electron(\/|$)/, layers: ['main'] },
  { name: 'Lit', pattern: /^(lit|@lit|@awesome\.me)(\/|$)/, layers: ['renderer'] },
  // Its `assets` folder holds other makers' decoders, with no engine in them.
  { name: 'Babylon.js', pattern: /^@babylonjs\/(?!core\/assets\/)/, layers: ['modules/babylon', 'renderer', 'tools'] },
  { name: 'three.js', pattern: /^three(\/|$)/, layers: ['modules/three'] },
];

const root = join(import.meta.dirname, '../..');

function layerOf(path) {
  const name = `${relative(root, path).replaceAll(sep, '/').replace(/\.ts$/, '')}/`;
  return order.flat().find((layer) => name.startsWith(`${layer}/`));
}

const rankOf = (layer) => order.findIndex((layers) => layers.includes(layer));

function problemWith(file, specifier) {
  const from = layerOf(file);
  if (!from) return 'This folder has no place in the order of layers, in tools/lint/layers.js.';
  if (!specifier.startsWith('.')) {
    const barred = confined.find(({ pattern, layers }) => pattern.test(specifier) && !layers.includes(from));
    return barred && `Only ${barred.layers.join(', ')} may import ${barred.name}.`;
  }
  const path = join(dirname(file), specifier);
  const to = layerOf(path) ?? layerOf(join(path, 'index'));
  if (to && to !== from && rankOf(to) >= rankOf(from)) return `${from} may not import ${to}, which is not below it.`;
}

export const layers = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    ':matches(ImportDeclaration, ExportAllDeclaration, ExportNamedDeclaration, ImportExpression, TSImportType) > Literal.source'(
      node,
    ) {
      const message = problemWith(context.filename, node.value);
      if (message) context.report({ node, message });
    },
  }),
};
