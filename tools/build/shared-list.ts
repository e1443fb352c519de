import { type ESTree, type Plugin, type Rolldown, Visitor } from 'vite';
import { isLibrary } from './environments.ts';

const nameOf = (node: ESTree.Node): string => (node as ESTree.IdentifierName).name;

const listName = 'sharedList';

/** A list holds values, so these cannot go in it. */
function assignedIn(program: ESTree.Program): Set<string> {
  const names = new Set<string>();
  const note = (target: ESTree.Node): void => {
    if (target.type === 'Identifier') names.add(target.name);
    if (target.type === 'ArrayPattern') for (const each of target.elements) if (each) note(each);
    if (target.type === 'ObjectPattern') for (const each of target.properties) note(each);
    if (target.type === 'Property') note(target.value);
    if (target.type === 'AssignmentPattern') note(target.left);
    if (target.type === 'RestElement') note(target.argument);
  };
  new Visitor({
    AssignmentExpression: ({ left }) => note(left),
    UpdateExpression: ({ argument }) => note(argument),
  }).visit(program);
  return names;
}

/**
 * For the library: the first chunk hands what the lazy ones use of it to them in one list. As exports, each of those
 * hundreds would cost every game a second name.
 */
export const sharedList: Plugin = {
  name: 'kunai:shared-list',
  applyToEnvironment: isLibrary,
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const first = chunks.find(({ name }) => name === 'runtime')!;
    const source = `../${first.fileName}`;
    const textOf = ({ code }: Rolldown.OutputChunk, nodes: readonly ESTree.Node[]): string[] =>
      nodes.map(({ start, end }) => code.slice(start, end));
    const replace = (chunk: Rolldown.OutputChunk, { start, end }: ESTree.Node, text: string): void =>
      void (chunk.code = chunk.code.slice(0, start) + text + chunk.code.slice(end));

    const program = this.parse(first.code);
    const assigned = assignedIn(program);
    const ofEntry = this.parse(chunks.find(({ isEntry }) => isEntry)!.code).body.flatMap((node) =>
      node.type === 'ExportNamedDeclaration' ? node.specifiers.map(({ local }) => nameOf(local)) : [],
    );
    const exports = program.body.findLast((node) => node.type === 'ExportNamedDeclaration')!;
    // In the order of their declarations, which a minifier's names follow.
    const placeOf = ({ local }: ESTree.ExportSpecifier): number => first.code.indexOf(`\nvar ${nameOf(local)} `);
    const listed = exports.specifiers
      .filter(({ local, exported }) => !assigned.has(nameOf(local)) && !ofEntry.includes(nameOf(exported)))
      .sort((a, b) => placeOf(a) - placeOf(b));
    const indices = new Map(listed.map(({ exported }, i) => [nameOf(exported), i]));
    const others = textOf(
      first,
      exports.specifiers.filter((each) => !listed.includes(each)),
    );
    const list = listed.map(({ local }) => nameOf(local)).join(', ');
    replace(first, exports, `var ${listName} = [${list}];\nexport { ${[listName, ...others].join(', ')} };`);

    for (const chunk of chunks.filter(({ isEntry, imports }) => !isEntry && imports.includes(first.fileName))) {
      const line = this.parse(chunk.code).body.find(
        (node): node is ESTree.ImportDeclaration => node.type === 'ImportDeclaration' && node.source.value === source,
      );
      const specifiers = (line?.specifiers ?? []) as ESTree.ImportSpecifier[];
      const taken = specifiers.filter(({ imported }) => indices.has(nameOf(imported)));
      if (taken.length === 0) continue;
      const imported = [
        listName,
        ...textOf(
          chunk,
          specifiers.filter((each) => !taken.includes(each)),
        ),
      ];
      const values = taken.map((each) => `${each.local.name} = ${listName}[${indices.get(nameOf(each.imported))}]`);
      replace(chunk, line!, `import { ${imported.join(', ')} } from "${source}";\nconst ${values.join(', ')};`);
    }
  },
};
