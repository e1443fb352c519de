/** Turns a page's TypeScript blocks into programs, in which each block sees the names of the game and of the blocks above. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { blocksOf } from './markdown';

export type Engine = 'babylon' | 'three';

export interface Program {
  readonly page: string;
  readonly engine: Engine;
  /** Modules by name. Each imports the one before it. */
  readonly files: Record<string, string>;
  readonly entry: string;
  /** What its comments say that it prints. */
  readonly printed: string[];
}

/** A block that names neither engine is for each one that its page has. */
function engineOf(block: string): Engine | undefined {
  if (/from '(kunai-vfx\/)?three|^renderer\./m.test(block)) return 'three';
  return /from '(kunai-vfx(\/look)?'|@babylonjs)/.test(block) ? 'babylon' : undefined;
}

function namesIn(code: string): string[] {
  const names: string[] = [];
  const visit = (node: ts.Node): void => {
    const { name } = node as ts.NamedDeclaration;
    const declares = [
      ts.isVariableDeclaration,
      ts.isBindingElement,
      ts.isFunctionDeclaration,
      ts.isImportSpecifier,
      ts.isImportClause,
      ts.isNamespaceImport,
      ts.isExportSpecifier,
    ];
    if (name && ts.isIdentifier(name) && declares.some((is) => is(node))) names.push(name.text);
    else if (!ts.isFunctionLike(node) && !ts.isIterationStatement(node, false) && !ts.isBlock(node))
      node.forEachChild(visit);
  };
  visit(ts.createSourceFile('block.ts', code, ts.ScriptTarget.Latest));
  return names;
}

function programOf(page: string, engine: Engine, blocks: string[]): Program {
  const nameOf = (index: number) => `${basename(page, '.md')}.${engine}.${index}.ts`;
  const game = readFileSync(join(import.meta.dirname, 'games', `${engine}.ts`), 'utf8');
  const files = { [nameOf(0)]: game };
  let known = namesIn(game.replace(/^import .*$/gm, ''));
  blocks.forEach((block, i) => {
    if (engine === 'three') block = block.replace(/\); \/\/ three\.js: add (.*)/g, ', $1);');
    const own = namesIn(block);
    const inherited = known.filter((name) => !own.includes(name));
    known = [...inherited, ...own];
    const imports = `import { ${inherited.join(', ')} } from './${nameOf(i)}';`;
    files[nameOf(i + 1)] = `${imports}\n${block}\nawait playOn(4);\nexport { ${known.join(', ')} };\n`;
  });
  const printed = blocks.flatMap((block) => Array.from(block.matchAll(/\/\/ prints (.*)/g), (match) => match[1]));
  return { page, engine, files, entry: nameOf(blocks.length), printed };
}

export function programsOf(page: string): Program[] {
  const blocks = blocksOf(page, 'ts');
  const named = blocks.flatMap((block) => engineOf(block) ?? []);
  const engines = new Set<Engine>(named.length === 0 && blocks.length > 0 ? ['babylon'] : named);
  return [...engines].map((engine) =>
    programOf(
      page,
      engine,
      blocks.filter((block) => (engineOf(block) ?? engine) === engine),
    ),
  );
}
