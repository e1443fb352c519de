/** The API's reference page, made from the package's exports and their comments. */
import { join, posix } from 'node:path';
import ts from 'typescript';
import manifest from '../package.json';

/** The source of each entry that has code. */
const entries = Object.fromEntries(
  Object.entries(manifest.exports).flatMap(([name, target]) =>
    typeof target === 'object' && 'default' in target && !name.includes('*')
      ? [[posix.join(manifest.name, name), target.types.replace(/^\.\/dist\/types\/(.*)\.d\.ts$/, '$1.ts')]]
      : [],
  ),
);

/** In the order in which a game meets them. The other types follow by name. */
const mainTypes = [
  'LoadOptions',
  'EffectPrefab',
  'SpawnOptions',
  'InstanceOptions',
  'EffectInstance',
  'SystemHandle',
  'MeshHandle',
];

/** How these are built is no part of the API. */
const opaqueTypes = ['HeightField', 'ImportedEffect', 'Writable'];

/** Takes out the type arguments that carry an engine's classes and an effect's names. */
const simplifications: [RegExp, string][] = [
  [/\s+/g, ' '],
  [/readonly (?=\w+\??:)|runtime\./g, ''],
  [/Engine\['node'\]/g, 'Node'],
  [/Engine\['root'\]/g, 'TransformNode'],
  [/Engine\['mesh'\]/g, 'Mesh'],
  [/Engine\['rotation'\]/g, 'Quaternion | BABYLON.Vector3'],
  [/Cue & \{.*?\}/, 'Cue'],
  [/readonly \[Name in ParameterName<Engine>\]\?/, '[name: string]'],
  [/Engine(\['\w+'\])+|(?<=name: )Name\b/g, 'string'],
  [/<(Engine|SystemName)\b[^<>]*>/g, ''],
];

const plain = (text: string): string =>
  simplifications.reduce((text, [pattern, by]) => text.replace(pattern, by), text);

const cell = (text: string): string => `\`${text.replaceAll('|', '\\|')}\``;
const table = (titles: string[], rows: string[][]): string =>
  [titles, titles.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

/** `fieldTables` has the members of the types that come from field declarations. */
export function apiBlocks(fieldTables: Record<string, string>): string[] {
  const root = join(import.meta.dirname, '..');
  const options = { module: ts.ModuleKind.Preserve, strict: true, lib: ['lib.es2023.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  // Other packages' types are printed as they are written, and reading them would take seconds.
  host.fileExists = (path) => !path.startsWith(join(root, 'node_modules')) && ts.sys.fileExists(path);
  const program = ts.createProgram(
    Object.values(entries).map((file) => join(root, file)),
    options,
    host,
  );
  const checker = program.getTypeChecker();
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const commentOf = (symbol: ts.Symbol): string =>
    ts.displayPartsToString(symbol.getDocumentationComment(checker)).replace(/\s+/g, ' ');

  /** The last of a name wins, so `LoadOptions` is three's, which adds to Babylon's. */
  const types = new Map<string, ts.Symbol>();

  /** Also lists the documented types that it names, since a reader will look those up. */
  function textOf(node: ts.TypeNode): string {
    const visit = (child: ts.Node): void => {
      const named = ts.isTypeReferenceNode(child) && checker.getSymbolAtLocation(child.typeName);
      const symbol = named && resolved(named);
      const file = symbol && symbol.declarations?.[0]?.getSourceFile();
      if (file && !file.isDeclarationFile && commentOf(symbol) && !types.has(symbol.name))
        types.set(symbol.name, symbol);
      child.forEachChild(visit);
    };
    visit(node);
    const isDerived = node.getText().includes('typeof');
    return plain(isDerived ? spelledOut(checker.getTypeFromTypeNode(node)) : node.getText());
  }

  /** Of a union of strings. The compiler's own order changes with unrelated edits. */
  const spelledOut = (union: ts.Type): string =>
    (union as ts.UnionType).types
      .map((type) => `'${(type as ts.StringLiteralType).value}'`)
      .sort()
      .join(' | ');

  function signatureOf(name: string, { parameters, type }: ts.SignatureDeclaration): string {
    const given = parameters.map(({ name, type, questionToken, initializer }) => {
      const label = ts.isIdentifier(name) ? name.text : 'options';
      return type
        ? `${label}${questionToken || initializer ? '?' : ''}: ${textOf(type)}`
        : `${label} = ${initializer!.getText()}`;
    });
    return `${name}(${plain(given.join(', '))})${type ? `: ${textOf(type)}` : ''}`;
  }

  function memberRows(member: ts.Symbol): string[][] {
    const node = member.declarations?.[0];
    if (node && ts.isMethodSignature(node)) return [[cell(signatureOf(member.name, node)), commentOf(member)]];
    if (!node || !(ts.isPropertySignature(node) || ts.isGetAccessor(node))) return [];
    const optional = member.flags & ts.SymbolFlags.Optional ? '?' : '';
    const isFixed = !optional && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Readonly;
    return [[cell(`${isFixed ? 'readonly ' : ''}${member.name}${optional}: ${textOf(node.type!)}`), commentOf(member)]];
  }

  function bodyOf(symbol: ts.Symbol): string {
    const node = symbol.declarations![0];
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    if (symbol.name in fieldTables) return fieldTables[symbol.name];
    if (opaqueTypes.includes(symbol.name) || ts.isClassDeclaration(node)) return '';
    if (!ts.isTypeAliasDeclaration(node) || mainTypes.includes(symbol.name))
      return table(['Member', 'Meaning'], type.getProperties().flatMap(memberRows));
    const text = node.type.getText();
    if (/Engine|Declared|extends/.test(text)) return '';
    return `\`${plain(/typeof|Exclude/.test(text) ? spelledOut(type) : text).replace(/^\| /, '')}\``;
  }

  /** An engine's alias has no comment, so that of the runtime's type stands in. */
  const aboutType = (symbol: ts.Symbol): string => {
    const target = mainTypes.includes(symbol.name) ? checker.getDeclaredTypeOfSymbol(symbol).symbol : symbol;
    return commentOf(symbol) || commentOf(target);
  };

  const exported = Object.entries(entries).map(([entry, file]) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(join(root, file))!)!;
    return { entry, symbols: checker.getExportsOfModule(module).map(resolved) };
  });
  for (const { symbols } of exported)
    for (const symbol of symbols) if (symbol.flags & ts.SymbolFlags.Type) types.set(symbol.name, symbol);

  const functions = exported.flatMap(({ entry, symbols }) => [
    `## Functions of \`${entry}\``,
    table(
      ['Function', 'Meaning'],
      symbols.flatMap((symbol) => {
        const node = symbol.valueDeclaration;
        if (node && ts.isFunctionDeclaration(node))
          return [[cell(signatureOf(node.name!.text, node)), commentOf(symbol)]];
        const maker = node && ts.isClassDeclaration(node) && node.members.find(ts.isConstructorDeclaration);
        return maker ? [[cell(signatureOf(`new ${symbol.name}`, maker)), commentOf(symbol)]] : [];
      }),
    ),
  ]);

  // The map grows as its types name others.
  const sections = new Map<string, string[]>();
  for (const [name, symbol] of types) sections.set(name, [aboutType(symbol), bodyOf(symbol)].filter(Boolean));
  const others = [...sections.keys()].filter((name) => !mainTypes.includes(name)).sort();
  return [
    ...functions,
    ...mainTypes.flatMap((name) => [`## ${name}`, ...sections.get(name)!]),
    '## Other types',
    ...others.flatMap((name) => [`### ${name}`, ...sections.get(name)!]),
  ];
}
