/** Questions about the compiler's types. */
import ts from 'typescript';

const { Any, Unknown, NonPrimitive, Instantiable, StructuredType, TypeParameter, IndexedAccess } = ts.TypeFlags;

export const mayBeObject = ({ flags }: ts.Type): boolean =>
  (flags & (Any | Unknown | NonPrimitive | Instantiable | StructuredType)) !== 0;

/** A type parameter, or a type that waits for one, such as `T[K]`. */
export const isGeneric = ({ flags }: ts.Type): boolean => (flags & Instantiable) !== 0;

const isAmbient = (node: ts.Node): boolean =>
  (ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Ambient) !== 0;

/** Not so what is only declared here, and made elsewhere. */
export const isOurs = (node: ts.Node): boolean =>
  !node.getSourceFile().isDeclarationFile && !ts.findAncestor(node, isAmbient);

export const isOurClass = ({ symbol }: ts.Type): boolean =>
  !!symbol && (symbol.flags & ts.SymbolFlags.Class) !== 0 && symbol.declarations!.some(isOurs);

/** The file, for the type of what `import()` gives of one of ours. */
export function fileOf({ symbol }: ts.Type): ts.SourceFile | undefined {
  const file = symbol?.valueDeclaration;
  return file && ts.isSourceFile(file) && isOurs(file) ? file : undefined;
}

export const isOfLiteral = ({ symbol }: ts.Type): boolean => (symbol?.flags & ts.SymbolFlags.ObjectLiteral) !== 0;

export const isReference = (type: ts.Type): type is ts.TypeReference =>
  (type.flags & ts.TypeFlags.Object) !== 0 && ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference) !== 0;

/** A library's class or interface, which holds our types only as its type arguments. */
export const isForeign = (type: ts.Type): boolean =>
  (isReference(type) || type.isClassOrInterface()) && !type.symbol?.declarations?.some(isOurs);

/** A `WeakKey` serves as an identity. Unlike an `object`, it is followed to see whether anything looks into it. */
export const isKey = ({ aliasSymbol }: ts.Type): boolean => aliasSymbol?.name === 'WeakKey';

export const choicesOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);

export const signaturesOf = (type: ts.Type): ts.Signature[] => [
  ...type.getCallSignatures(),
  ...type.getConstructSignatures(),
];

export const argumentsOf = (checker: ts.TypeChecker, type: ts.Type): readonly ts.Type[] =>
  isReference(type) ? checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0) : [];

/** Those that a type such as `Partial<T>` or `T[K]` waits for. */
export function parametersIn(type: ts.Type): ts.Type[] {
  const parts = type.flags & IndexedAccess ? [(type as ts.IndexedAccessType).objectType] : type.aliasTypeArguments;
  return (parts ?? []).flatMap((part) => (part.flags & TypeParameter ? part : parametersIn(part)));
}

/** A type such as `Record<Name, T>` lists no properties while `Name` is a type parameter. */
export const hasOpenKeys = (type: ts.Type): boolean =>
  (type.flags & ts.TypeFlags.Object) !== 0 &&
  ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped) !== 0 &&
  type.getProperties().length === 0 &&
  !type.getStringIndexType();

/** `any`, `unknown`, `object` and `{}` say nothing of a value's properties. */
export function isOpaque(type: ts.Type): boolean {
  if (type.flags & (Any | Unknown | NonPrimitive)) return true;
  if (!(type.flags & ts.TypeFlags.Object) || isOfLiteral(type) || isReference(type)) return false;
  const hasEntries = type.getStringIndexType() ?? type.getNumberIndexType();
  return !hasEntries && [type.getProperties(), signaturesOf(type), parametersIn(type)].every(({ length }) => !length);
}
