import { readFileSync } from 'node:fs';
import { parseAst, transformWithOxc } from 'vite';
import { beforeAll, expect, it } from 'vitest';
import { arrowFunctions } from '../../tools/build/arrow-functions';
import { withoutParameterMarks } from '../../tools/build/short-names/parameter-mark';
import { renameProperties } from '../../tools/build/short-names/rename';
import { folderWith } from '../support/effect-files';

/** Each is the body of a function, which must return the same when it has been renamed. `gone` names must then be gone. */
const cases: Record<string, { code: string; gone?: string[] }> = {
  'an object that stands on a prototype': {
    code: `const base = { stride: 2, offset: 5 };
      const derived = Object.create(base) as typeof base;
      derived.offset++;
      return derived.stride * derived.offset + base.offset;`,
    gone: ['stride', 'offset'],
  },
  'members, parameters that are members, and shorthands': {
    code: `class Counter {
        private total = 0;
        readonly twice: { stride: number };
        constructor(private readonly stride: number) { this.twice = { stride }; this.total = stride; }
        grow() { const { stride, twice } = this; return (this.total += stride + twice.stride); }
        onlyForTools() { return 'tools'; }
      }
      return new Counter(3).grow();`,
    gone: ['.total', '.stride', '.twice', 'grow', 'onlyForTools', 'tools'],
  },
  'a name that the language has too': {
    code: `const own = { length: 2, tint: 1 }; return [own.length, own.tint, Array.from({ length: 3 }).length];`,
    gone: ['.tint'],
  },
  'types that are only alike': {
    code: `interface Heavy { mass: number }
      const weigh = ({ mass }: Heavy) => mass;
      class Rock { hardness = 9; mass = 5; }
      const lists = [[new Rock()], [{ feathers: 100, mass: 1 }]];
      return lists.flatMap((list) => list.map(weigh));`,
    gone: ['.mass', 'hardness', 'feathers'],
  },
  'keys that are listed, or looked up by a string': {
    code: `const pick = <T extends object>(table: T) => Object.keys(table);
      const sizes = { small: 1, large: 2 };
      const key = ['small', 'large'][1] as 'small' | 'large';
      const copy: Record<string, number> = { width: 4 };
      return [pick({ red: 1, green: 2 }), sizes[key], copy['width'], JSON.stringify({ outer: [{ inner: 1 }] })];`,
  },
  'a key whose type is a parameter': {
    code: `class Lists { early = [1]; late = [2]; }
      const first = <Name extends 'early' | 'late'>(lists: Lists, name: Name) => (lists as Record<Name, number[]>)[name][0];
      return [first(new Lists(), 'early'), first(new Lists(), 'late')];`,
  },
  'properties that a type leaves out, and that are listed': {
    code: `const whole = { shown: 1, unlisted: 2 }; const part: { shown: number } = whole; return Object.keys(part);`,
  },
  'data from outside': {
    code: `interface File { nodes: { title: string }[] }
      const isNamed = (value: unknown): value is { label: string } => value !== null;
      const data: unknown = JSON.parse('{"label":"b"}');
      return [(JSON.parse('{"nodes":[{"title":"a"}]}') as File).nodes[0].title, isNamed(data) && data.label];`,
  },
  'an optional property of an object that has others': {
    code: `interface Options { common: number; rare?: number }
      const read = (options: Options) => [options.rare, options.rare, options.rare, options.rare];
      const given = { common: 1, other: 2, another: 3 };
      return [read(given), given.other, given.other, given.other, given.another];`,
    gone: ['.rare', '.other'],
  },
  'a spread of an object with more than its type says': {
    code: `const full = { base: 1, extra: 2 };
      const widen = (part: { base: number }) => ({ added: 7, ...part });
      const { added, base } = widen(full);
      return [added, base, full.base, full.base, full.extra];`,
    gone: ['.extra'],
  },
  'a test for a property': {
    code: `const all: ({ body: number } | { leaf: number })[] = [{ body: 1 }, { leaf: 2 }];
      return all.map((each) => ('body' in each ? each.body : -each.leaf));`,
    gone: ['.leaf'],
  },
  "a method that takes a narrower type than its interface's": {
    code: `interface Store { load(): void }
      class Real implements Store { cache = 1; onlyHere = 0; load() {} }
      class StandIn implements Store { get cache() { return 2; } elsewhere = 0; load() {} }
      interface User { use(store: Store): number }
      const user: User = { use: (store: Real) => store.cache };
      return user.use(new StandIn());`,
    gone: ['.cache'],
  },
  "an object that is asserted to be a library's, by way of a narrower type": {
    code: `const make = (): { isOurs: boolean } => { const all = { isOurs: true, enumerable: true, get: () => 4 }; return all; };
      return { ...Object.defineProperty({}, 'a', make() as { isOurs: boolean } & Required<PropertyDescriptor>) };`,
  },
  'an object that only serves as a key': {
    code: `const ids = new WeakMap<WeakKey, number>(); const thing = { secret: 1 };
      const idOf = (key: WeakKey) => ids.get(key) ?? 7;
      return [idOf(thing), thing.secret];`,
    gone: ['.secret'],
  },
};

const publicPart = `
export function measure({ metres }: { metres: number }): { feet: number } { return { feet: 3 * metres + late() }; }
function late() { return 1; }`;

const compile = async (text: string) =>
  (
    await transformWithOxc(text, 'a.ts', {
      typescript: { removeClassFieldsWithoutInitializer: true },
      assumptions: { setPublicClassFields: true },
      target: 'es2021',
    })
  ).code;
const load = (code: string) => new Function(`${code.replaceAll(/^export /gm, '')}; return { runs, measure }`)();

let original: any, short: any;

beforeAll(async () => {
  const functions = Object.values(cases).map(({ code }) => `() => {${code}}`);
  const at = folderWith({
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, lib: ['ES2023'], types: [] } }),
    'entry.ts': `const runs = [${functions}]; ${publicPart}`,
  });
  const [text] = renameProperties({
    entries: [at('entry.ts')],
    companions: [],
    tsconfig: at('tsconfig.json'),
  }).values();
  const { handler } = arrowFunctions.transform as { handler(code: string): string };
  original = load(await compile(readFileSync(at('entry.ts'), 'utf8')));
  short = load(handler.call({ parse: parseAst }, withoutParameterMarks(await compile(text))));
});

it.each(Object.keys(cases).map((name, i) => [name, i] as const))('changes no result of %s', (name, i) => {
  expect(short.runs[i]()).toEqual(original.runs[i]());
  for (const word of cases[name].gone ?? []) {
    expect(String(original.runs[i])).toContain(word);
    expect(String(short.runs[i])).not.toContain(word);
  }
});

it('keeps the names of the public types', () => {
  expect(short.measure({ metres: 2 })).toEqual({ feet: 7 });
});
