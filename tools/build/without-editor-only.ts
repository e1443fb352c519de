import { type ESTree, type Plugin, Visitor } from 'vite';
import { isForGames } from './environments.ts';

/** For the library: each call of a marker from `fields/editor-only.ts` becomes `undefined`, and a property that it is the value of goes. */
export const withoutEditorOnly: Plugin = {
  name: 'kunai:without-editor-only',
  applyToEnvironment: isForGames,
  transform: {
    filter: { code: '/editor-only' },
    handler(code) {
      const markers = new Set<string>();
      const letters = code.split('');
      const isMarked = (node: ESTree.Node): boolean =>
        node.type === 'CallExpression' && node.callee.type === 'Identifier' && markers.has(node.callee.name);
      new Visitor({
        ImportDeclaration({ source, specifiers }) {
          if (source.value.endsWith('/editor-only')) for (const { local } of specifiers) markers.add(local.name);
        },
        'CallExpression:exit'(call) {
          if (isMarked(call)) letters.fill('', call.start, call.end)[call.start] = 'undefined';
        },
        'ObjectExpression:exit'({ properties, end }) {
          properties.forEach((property, i) => {
            if (property.type === 'Property' && isMarked(property.value))
              letters.fill('', property.start, properties[i + 1]?.start ?? end - 1);
          });
        },
      }).visit(this.parse(code));
      return letters.join('');
    },
  },
};
