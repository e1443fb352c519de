/** What can be written in one field, for completion and for the reference. */
import { isSampled } from '../../../modules/fields/expressions/graph-builder';
import { builtins } from '../../../modules/fields/expressions/functions';
import { typeNames } from '../../../modules/fields/expressions/parse';
import { isScript, type Site, variables } from '../../../modules/fields/expressions/variables';
import type { Parameter } from '../../../modules/fields/parameters';

export interface Word {
  readonly kind: 'parameter' | 'variable' | 'function';
  readonly name: string;
  /** Its type, or its arguments. */
  readonly detail: string;
  readonly help: string;
  readonly example?: string;
}

function parameterWord(parameter: Parameter): Word {
  const { name, type } = parameter;
  const help =
    type === 'number'
      ? `From ${parameter.min} to ${parameter.max}.`
      : `A ${type === 'point' || type === 'path' ? 'vec3' : 'vec4'}.`;
  const along = isSampled(type) ? ` ${name}(share) reads it anywhere from 0 to 1.` : '';
  return { kind: 'parameter', name, detail: type, help: help + along };
}

const kill: Word = {
  kind: 'function',
  name: 'kill',
  detail: '()',
  help: 'Ends the particle.',
  example: 'if (position.y < 0) kill();',
};

export function vocabularyOf(site: Site, parameters: readonly Parameter[]): Word[] {
  const here = [...variables].filter(([, { sites }]) => sites.includes(site));
  return [
    ...parameters.map(parameterWord),
    ...here.map(([name, { size, help, writtenIn }]): Word => {
      const detail = typeNames[size] + (writtenIn?.includes(site) ? ', writable' : '');
      return { kind: 'variable', name, detail, help };
    }),
    ...(isScript(site) ? [kill] : []),
    ...builtins.map(({ name, args, help, example }): Word => ({
      kind: 'function',
      name,
      detail: `(${args.join(', ')})`,
      help,
      example,
    })),
  ];
}
