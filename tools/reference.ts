/** The reference pages and the JSON Schema, made from the field declarations and the public types. */
import { dissolveFields, meshFields } from '../modules/stack/mesh-dissolve';
import type { Field, Fields } from '../modules/fields/fields';
import { builtins } from '../modules/fields/expressions/functions';
import { typeNames } from '../modules/fields/expressions/parse';
import { type Site, variables } from '../modules/fields/expressions/variables';
import { limits } from '../modules/base/limits';
import { effectFields, meshTransformFields, systemFields, transformFields } from '../modules/format/effect';
import { effectSchema } from '../modules/format/effect-schema';
import { stackEntries } from '../modules/stack/stack';
import { signalFields } from '../modules/format/signal-fields';
import { worldFields } from '../modules/stack/world';
import { apiBlocks } from './api-reference';
import { jsonSchemaOf } from './json-schema';

const notice = '<!-- Made from the field declarations by `npm run docs`. -->';
const code = (value: unknown): string => `\`${JSON.stringify(value)}\``;
const pageOf = (name: string): string => `${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}.md`;

function describeValues(field: Field): string {
  if (field.kind === 'choice') return field.options.map((option) => `\`${option}\``).join(', ');
  if (field.kind === 'flags') return `any of ${field.options.map((option) => `\`${option}\``).join(', ')}`;
  if (field.kind === 'list') return `list of up to ${field.maxLength}`;
  const parts: string[] = [field.kind];
  if (field.unit) parts.push(field.unit);
  if ('min' in field && field.min !== -limits.magnitude) {
    parts.push(field.max === limits.magnitude ? `from ${field.min}` : `${field.min} to ${field.max}`);
  }
  return parts.join(', ');
}

function describeCondition({ when = {} }: Field): string {
  const conditions = Object.entries(when).map(([name, values]) => `\`${name}\` is ${values.join(', ') || 'empty'}`);
  return conditions.length > 0 ? ` Applies when ${conditions.join(' and ')}.` : '';
}

function rowsOf(fields: Fields, prefix = ''): string[] {
  return Object.entries(fields).flatMap(([name, field]) => [
    `| \`${prefix}${name}\` | ${describeValues(field)} | ${field.kind === 'group' ? '' : code(field.default)} | ${field.help}${describeCondition(field)} |`,
    ...(field.kind === 'group' ? rowsOf(field.fields, `${prefix}${name}.`) : []),
    ...(field.kind === 'list' ? rowsOf(field.item, `${prefix}${name}[].`) : []),
  ]);
}

function tableOf(fields: Fields, prefix?: string): string {
  return ['| Field | Values | Default | Meaning |', '| --- | --- | --- | --- |', ...rowsOf(fields, prefix)].join('\n');
}

const page = (...blocks: string[]): string => `${[notice, ...blocks].join('\n\n')}\n`;

const siteTitles: Record<Site, string> = {
  material: 'fixed colours',
  system: 'system fields',
  trail: 'along a trail',
  newborn: 'start values',
  customData: 'Custom Data',
  particle: 'other fields',
  birth: 'birth scripts',
  update: 'update scripts',
};

function languagePage(): string {
  const sites = (list: readonly Site[] = []): string => list.map((site) => siteTitles[site]).join(', ');
  const names = [...variables].map(
    ([name, { size, help, sites: read, writtenIn }]) =>
      `| \`${name}\` | ${typeNames[size]} | ${help} | ${sites(read)} | ${sites(writtenIn)} |`,
  );
  const functions = builtins.map(
    ({ name, args, help, example }) => `| \`${name}(${args.join(', ')})\` | ${help} | \`${example}\` |`,
  );
  return page(
    '# Names and functions',
    '[Expressions and scripts](../expressions.md) explains the language.',
    '## Names',
    ['| Name | Type | Meaning | Read in | Written in |', '| --- | --- | --- | --- | --- |', ...names].join('\n'),
    '## Functions',
    ['| Function | Gives | Example |', '| --- | --- | --- |', ...functions].join('\n'),
  );
}

function apiPage(): string {
  const blocks = apiBlocks({
    Cue: tableOf(signalFields.cues.item),
    Effect: '[The field reference](README.md#effect) lists its members.',
    WorldInput: tableOf(worldFields),
  });
  return `${[
    '<!-- Made from the public types and their comments by `npm run docs`. -->',
    '# API reference',
    "[The programmer's guide](../programmers-guide.md) shows these in use. Both engines export the same types. They are shown with Babylon's classes, and [three.js has its own](../three.md#what-differs-from-babylonjs) in their place.",
    ...blocks,
  ].join('\n\n')}\n`;
}

/** By file name. */
export function referenceFiles(): Record<string, string> {
  const modules = stackEntries.map(([name, { title, help, notes = [], fields, alwaysOn }]) => [
    pageOf(name),
    page(
      `# ${title}`,
      `${help} Saved as \`${name}\`; ${alwaysOn ? 'always on' : 'off when left out'}.`,
      tableOf(fields),
      ...(notes.length > 0 ? [notes.map((note) => `- ${note}`).join('\n')] : []),
    ),
  ]);
  const index = page(
    '# Field reference',
    '[The file format](../format.md) explains the kinds of value. [vfx.schema.json](vfx.schema.json) is its JSON Schema. [Names and functions](language.md) lists what an expression can use.',
    '## Modules',
    stackEntries.map(([name, { title }]) => `- [${title}](${pageOf(name)})`).join('\n'),
    '## Effect',
    tableOf(effectFields),
    '## System',
    [tableOf(systemFields), ...rowsOf(transformFields, 'transform.')].join('\n'),
    '## Mesh',
    `An entry of \`meshes\`, of which there can be ${limits.meshes}. [Mesh dissolve](../dissolve.md) explains them.`,
    [tableOf(meshFields), ...rowsOf(meshTransformFields, 'transform.'), ...rowsOf(dissolveFields, 'dissolve.')].join(
      '\n',
    ),
  );
  const schema = jsonSchemaOf(effectSchema);
  return {
    'README.md': index,
    'api.md': apiPage(),
    'language.md': languagePage(),
    'vfx.schema.json': `${JSON.stringify(schema)}\n`,
    ...Object.fromEntries(modules),
  };
}
