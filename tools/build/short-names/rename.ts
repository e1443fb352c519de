/**
 * Decides which properties can have short names. Each property in the code belongs to a shape (`uses.ts`), and those
 * that can be one property at run time are joined (`shapes.ts`, `conversions.ts`). A group keeps its name if any of it is
 * public or a library's, or can be listed or looked up by a string (`exposure.ts`). The others are named anew.
 */
import { basename, dirname } from 'node:path';
import ts from 'typescript';
import { chooseNames } from './choose-names.ts';
import { Conversions } from './conversions.ts';
import { edited, type Edit, renaming, walk } from './edits.ts';
import { Exposure } from './exposure.ts';
import { flowsIn } from './flows.ts';
import { type Property, Shapes } from './shapes.ts';
import { type Use, Uses } from './uses.ts';

export interface Sources {
  /** Their exports are the public API. */
  readonly entries: readonly string[];
  /** Files that share objects with the library, and are built without it. */
  readonly companions: readonly string[];
  readonly tsconfig: string;
}

function programOf({ entries, companions, tsconfig }: Sources): ts.Program {
  const { compilerOptions } = ts.readConfigFile(tsconfig, ts.sys.readFile).config as { compilerOptions: object };
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, dirname(tsconfig), tsconfig);
  const host = { ...ts.createCompilerHost(options), jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createProgram([...entries, ...companions], options, host);
}

/** The files that load with these. */
function withImports(checker: ts.TypeChecker, files: readonly ts.SourceFile[]): Set<ts.SourceFile> {
  const found = new Set(files);
  for (const { statements } of found)
    for (const node of statements) {
      const isImport = ts.isImportDeclaration(node) && !node.importClause?.isTypeOnly;
      if (!isImport && !(ts.isExportDeclaration(node) && !node.isTypeOnly)) continue;
      const file = node.moduleSpecifier && checker.getSymbolAtLocation(node.moduleSpecifier)?.valueDeclaration;
      if (file && ts.isSourceFile(file) && !file.isDeclarationFile) found.add(file);
    }
  return found;
}

function exposeExports(checker: ts.TypeChecker, entry: ts.SourceFile, exposure: Exposure): void {
  for (const alias of checker.getExportsOfModule(checker.getSymbolAtLocation(entry)!)) {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    if (symbol.flags & ts.SymbolFlags.Value) exposure.expose(checker.getTypeOfSymbol(symbol), 'public');
    if (symbol.flags & ts.SymbolFlags.Type) exposure.expose(checker.getDeclaredTypeOfSymbol(symbol), 'public');
  }
}

const declaresMethod = ({ name: { parent } }: Use): boolean =>
  (ts.isMethodDeclaration(parent) || ts.isAccessor(parent)) && ts.isClassLike(parent.parent);

/** The text of each of our files, with short names, and without the methods that only tools call. */
export function renameProperties(sources: Sources): Map<string, string> {
  const program = programOf(sources);
  const checker = program.getTypeChecker();
  const [entries, companions] = [sources.entries, sources.companions].map((paths) =>
    paths.map((path) => program.getSourceFile(path)!),
  );
  const files = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('/node_modules/'));

  const shapes = new Shapes(checker);
  const [exposure, uses] = [new Exposure(checker, shapes), new Uses(checker, shapes)];
  const followFlows = flowsIn(checker, new Conversions(checker, shapes, exposure), exposure);
  for (const entry of entries) exposeExports(checker, entry, exposure);
  for (const file of files.filter(({ isDeclarationFile }) => !isDeclarationFile))
    walk(file, (node) => (followFlows(node), uses.visit(node)));
  shapes.joinAlike();

  const [apart, first] = [withImports(checker, companions), withImports(checker, entries)];
  const kept = new Set(shapes.properties.filter((each) => each.isKept || uses.isUntyped(each)).map(({ root }) => root));
  for (const { name, property } of uses.all) if (apart.has(name.getSourceFile())) kept.add(property.root);
  const renamed = uses.all.filter(({ property }) => !kept.has(property.root));

  // The first download gets the best names.
  const weights = new Map<Property, number>();
  for (const { name, property } of renamed)
    weights.set(property.root, (weights.get(property.root) ?? 0) + (first.has(name.getSourceFile()) ? 100 : 1));
  const exported = [...shapes.ofFiles.values()].flatMap(({ properties }) => [...properties.keys()]);
  const names = chooseNames(weights, shapes, new Set([...uses.untypedNames, ...exported]));

  const edits = new Map(files.map((file) => [file, [] as Edit[]]));
  for (const { name, property } of renamed)
    edits.get(name.getSourceFile())!.push(...renaming(checker, name, names.get(property.root)!));
  const called = new Set(renamed.filter((use) => !declaresMethod(use)).map(({ property }) => property.root));
  for (const { name } of renamed.filter(({ property }) => !called.has(property.root)))
    edits.get(name.getSourceFile())!.push([name.parent.getFullStart(), name.parent.end, '']);
  for (const [file, { properties }] of shapes.ofFiles) {
    const aliases = [...properties].flatMap(([name, { root }]) =>
      names.has(root) ? `${name} as ${names.get(root)}` : [],
    );
    const line = `\nexport { ${aliases} } from './${basename(file.fileName)}';`;
    if (aliases.length > 0) edits.get(file)!.push([file.text.length, file.text.length, line]);
  }
  return new Map([...edits].map(([file, edits]) => [file.fileName, edited(file.text, edits)]));
}
