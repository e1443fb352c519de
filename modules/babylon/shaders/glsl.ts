import { glsl, precision, samplerType } from '../../../shaders/language/shader/glsl';
import type { Dialect } from '../../../shaders/language/shader/writer';
import type { Syntax } from './emitter';

const outputs: Record<string, string> = { clipPosition: 'gl_Position', fragmentColor: 'gl_FragColor' };

const dialect: Dialect = {
  ...glsl,
  refer: (variable) => (variable.kind === 'builtin' && outputs[variable.name]) || glsl.refer(variable),
};

export const syntax: Syntax = {
  vertex: dialect,
  fragment: dialect,
  firstLine: precision,
  mains: ['void main()', 'void main()'],
  declare({ kind, name, size, length, type = 'float', isFlat }) {
    if (kind === 'matrix') return `uniform mat4 ${name};`;
    if (kind === 'texture' || kind === 'depthTexture') return `uniform ${samplerType} ${name};`;
    const prefix = kind === 'global' ? '' : `${isFlat ? 'flat ' : ''}${kind} `;
    return `${prefix}${glsl.type(type, size)} ${name}${length ? `[${length}]` : ''};`;
  },
};
