/** How a module says where each of its fields lies in a Unity 6 file. Import and export both go by it. */

type Raw = Record<string, unknown>;

export interface Row {
  /** From the module's block; from the component if it starts with `/`. */
  readonly path: string;
  /** Kunai's value is Unity's times this. */
  readonly scale?: number;
  /** Kunai's option for each of Unity's numbers, where they do not simply count the field's options. */
  readonly options?: Readonly<Record<number, string>>;
  /** What each of those numbers stands for, where Kunai's option is only the nearest. */
  readonly nearest?: Readonly<Record<number, string>>;
  /** The option to export in place of each that Unity lacks, where that is not the first. */
  readonly instead?: Readonly<Record<string, string>>;
  /** For the items of a list. */
  readonly item?: Layout;
}

export interface Layout<Name extends string = string> {
  /** `null` marks a field that refers to other objects or files, and so has code of its own. */
  readonly rows: { readonly [Field in Name]?: string | Row | null };
  /** What Unity has besides, as a new system has it. */
  readonly rest?: Raw;
  /** Those of `rest` whose change alters the effect, and what to call them in a report. */
  readonly lost?: Readonly<Record<string, string>>;
}

export interface ModuleLayout<Name extends string = string> extends Layout<Name> {
  /** Empty for the renderer, which is a component of its own. */
  readonly block: string;
}

export const radians = (path: string): Row => ({ path, scale: 180 / Math.PI });

/** Fields that have Unity's own names. */
export const same = <Name extends string>(...names: Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name): [string, string] => [name, name])) as Record<Name, string>;

/** A reference to no object. */
export const nothing = { fileID: 0 };
export const everyLayer = { serializedVersion: 2, m_Bits: 4294967295 };
