import { type ESTree, type Plugin, Visitor } from 'vite';
import { isForGames } from './environments.ts';

function usesOwnContext(program: ESTree.Program): (node: ESTree.Node) => boolean {
  const places: number[] = [];
  new Visitor({
    ThisExpression: ({ start }) => void places.push(start),
    Identifier: ({ name, start }) => void (name === 'arguments' && places.push(start)),
  }).visit(program);
  return ({ start, end }) => places.some((place) => start <= place && place < end);
}

/**
 * For the library: a file's functions become arrow functions, which minify to less. They go to its top, since a
 * declaration can be called from above.
 */
export const arrowFunctions: Plugin = {
  name: 'kunai:arrow-functions',
  applyToEnvironment: isForGames,
  transform: {
    filter: { id: /(modules|shaders)\/.*\.ts$/, code: 'function ' },
    handler(code) {
      const program = this.parse(code);
      const needsFunction = usesOwnContext(program);
      const letters = code.split('');
      let arrows = '';
      for (const statement of program.body) {
        const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
        if (node?.type !== 'FunctionDeclaration' || node.generator || needsFunction(node)) continue;
        const [head, body] = [
          code.slice(node.id!.end, node.body!.start).trim(),
          code.slice(node.body!.start, node.end),
        ];
        arrows += `${node === statement ? '' : 'export '}const ${node.id!.name} = ${node.async ? 'async ' : ''}${head} => ${body};\n`;
        letters.fill('', statement.start, statement.end);
      }
      return arrows + letters.join('');
    },
  },
};
