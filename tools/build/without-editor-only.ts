import { type Plugin, Visitor } from 'vite';

/** For the library: each call of a marker from `fields/editor-only.ts` becomes `undefined`, and nothing else changes. */
export const withoutEditorOnly: Plugin = {
  name: 'kunai:without-editor-only',
  applyToEnvironment: ({ name }) => name === 'library',
  transform: {
    filter: { code: '/editor-only' },
    handler(code) {
      const markers = new Set<string>();
      const letters = code.split('');
      new Visitor({
        ImportDeclaration({ source, specifiers }) {
          if (source.value.endsWith('/editor-only')) for (const { local } of specifiers) markers.add(local.name);
        },
        'CallExpression:exit'({ callee, start, end }) {
          if (callee.type === 'Identifier' && markers.has(callee.name))
            letters.fill('', start, end)[start] = 'undefined';
        },
      }).visit(this.parse(code));
      return letters.join('');
    },
  },
};
