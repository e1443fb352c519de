import { readFileSync } from 'node:fs';
import { type ESTree, type Plugin, Visitor } from 'vite';

const nameOf = (node: ESTree.Node): string | undefined => (node.type === 'Identifier' ? node.name : undefined);

function privateNamesOf({ body }: ESTree.ClassBody): string[] {
  return body.flatMap((member) => {
    if (!('key' in member) || member.static) return [];
    if (member.accessibility === 'private' && nameOf(member.key) !== 'constructor') return nameOf(member.key) ?? [];
    if (member.type !== 'MethodDefinition') return [];
    return member.value.params.flatMap((each) =>
      each.type === 'TSParameterProperty' && each.accessibility === 'private' ? (nameOf(each.parameter) ?? []) : [],
    );
  });
}

interface Use {
  readonly key: ESTree.Node;
  readonly isShorthand?: boolean;
}

/** Those of a class's own members. A name that it also reads from something other than `this` is left out. */
function usesIn(program: ESTree.Program, body: ESTree.ClassBody): Map<string | undefined, Use[]> {
  const uses: Use[] = body.body.flatMap((member) => ('key' in member ? { key: member.key } : []));
  const others = new Set<string | undefined>();
  const ofThis = new Set<ESTree.Node>();
  const note = (use: Use, isOwn: boolean): void => {
    if (use.key.start < body.start || use.key.end > body.end) return;
    if (isOwn) uses.push(use);
    else others.add(nameOf(use.key));
  };
  new Visitor({
    MemberExpression: ({ object, property, computed }) =>
      computed || note({ key: property }, object.type === 'ThisExpression'),
    VariableDeclarator: ({ id, init }) => init?.type === 'ThisExpression' && ofThis.add(id),
    ObjectPattern(pattern) {
      for (const each of pattern.properties)
        if (each.type === 'Property') note({ key: each.key, isShorthand: each.shorthand }, ofThis.has(pattern));
    },
  }).visit(program);
  const byName = new Map<string | undefined, Use[]>();
  for (const use of uses) byName.set(nameOf(use.key), [...(byName.get(nameOf(use.key)) ?? []), use]);
  for (const name of others) byName.delete(name);
  return byName;
}

const firstOf = (uses: readonly Use[]): number => Math.min(...uses.map(({ key }) => key.start));

/** No other member's name starts with a capital. */
const shortName = (rank: number): string => String.fromCharCode(65 + (rank % 26)) + (Math.floor(rank / 26) || '');

function classesIn(program: ESTree.Program): ESTree.Class[] {
  const classes: ESTree.Class[] = [];
  new Visitor({ ClassDeclaration: (node) => void classes.push(node) }).visit(program);
  return classes;
}

/**
 * For the library: members that are declared `private` get short names, as a game's minifier gives those with `#`. A
 * field with `#` starts as `undefined`, so V8 would box each fraction that is written to it.
 */
export const shortPrivateNames: Plugin = {
  name: 'kunai:short-private-names',
  applyToEnvironment: ({ name }) => name === 'library' || name === 'script',
  transform: {
    filter: { id: /(modules|shaders)\/.*\.ts$/, code: 'class ' },
    handler(code, id) {
      const declared = classesIn(this.parse(readFileSync(id, 'utf8'), { lang: 'ts' }));
      const program = this.parse(code);
      const letters = code.split('');
      classesIn(program).forEach(({ body, superClass }, index) => {
        // Its names could meet those of its parent.
        if (superClass) return;
        const uses = usesIn(program, body);
        const lists = privateNamesOf(declared[index].body).map((name) => uses.get(name) ?? []);
        [...new Set(lists)]
          .filter((list) => list.length > 0)
          .sort((a, b) => firstOf(a) - firstOf(b))
          .forEach((list, rank) => {
            for (const { key, isShorthand } of list)
              letters.fill('', key.start, key.end)[key.start] =
                shortName(rank) + (isShorthand ? `: ${nameOf(key)}` : '');
          });
      });
      return letters.join('');
    },
  },
};
