/** GLSL ES 3.00. An engine adds how its variables are named and declared. */
import type { Variable } from '../graph';
import type { Dialect } from './writer';

const builtins: Record<string, string> = {
  pixel: 'gl_FragCoord.xy',
  isFrontFace: 'gl_FrontFacing',
  vertexIndex: 'gl_VertexID',
};

const fetch = (texel: string): string => `texelFetch($V,ivec2(${texel}),0)`;

export const glsl: Dialect = {
  type: (type, size) => (size === 1 ? type : `${type === 'float' ? '' : type[0]}vec${size}`),
  local: (type) => type,
  refer: ({ kind, name }: Variable) => (kind === 'builtin' ? builtins[name] : name),
  patterns: {
    'and.bool': '$0&&$1',
    'or.bool': '$0||$1',
    'less.vector': 'lessThan($0,$1)',
    'lessOrEqual.vector': 'lessThanEqual($0,$1)',
    'equal.vector': 'equal($0,$1)',
    select: '$0?$1:$2',
    'select.vector': 'mix($2,$1,$0)',
    toFloat: 'float($0)',
    toInt: 'int($0)',
    'reinterpret.int': 'floatBitsToInt($0)',
    'reinterpret.float': 'intBitsToFloat($0)',
    shiftLeft: '$0<<$N',
    shiftRight: 'int(uint($0)>>$N)',
    transform: 'mat4($0,$1,$2,$3)*$4',
    slopeX: 'dFdx($0)',
    slopeY: 'dFdy($0)',
    clipDepth: '$0*2.-1.',
    size: 'vec2(textureSize($V,0))',
    load: fetch('$0'),
    gather: `vec4(${['$1', '$1.x,$2.y', '$2.x,$1.y', '$2'].map((texel) => `${fetch(texel)}.r`)})`,
    sample: 'texture($V,$0)',
    sampleSloped: 'textureGrad($V,$0,$1,$2)',
    sampleLevel: 'textureLod($V,$0,$1)',
  },
};

/** A fragment shader's integers have only 16 bits on a phone unless it asks, which is too few for a hash. */
export const precision = 'precision highp int;';
export const samplerType = 'highp sampler2D';

/** With the words of GLSL ES 1.00 for attributes and varyings, which engines turn into those of 3.00. */
export function declareInGlsl({ kind, name, size, length, type = 'float', isFlat }: Variable): string {
  if (kind === 'matrix') return `uniform mat4 ${name};`;
  if (kind === 'texture') return `uniform ${samplerType} ${name};`;
  const prefix = kind === 'global' ? '' : `${isFlat ? 'flat ' : ''}${kind} `;
  return `${prefix}${glsl.type(type, size)} ${name}${length ? `[${length}]` : ''};`;
}
