/** WGSL for shading. An engine adds how its variables are named and declared. */
import type { ResourceKind } from '../graph';
import type { Dialect } from './writer';

const scalars = { float: 'f32', int: 'i32', bool: 'bool' };

export const wgsl: Dialect = {
  type: (type, size) => (size === 1 ? scalars[type] : `vec${size}${type === 'bool' ? '<bool>' : type[0]}`),
  local: (_, isMutable) => (isMutable ? 'var' : 'let'),
  refer: ({ name }) => name,
  patterns: {
    select: 'select($2,$1,$0)',
    toFloat: 'f32($0)',
    toInt: 'i32($0)',
    'reinterpret.int': 'bitcast<i32>($0)',
    'reinterpret.float': 'bitcast<f32>($0)',
    shiftLeft: '$0<<$Nu',
    shiftRight: 'i32(u32($0)>>$Nu)',
    transform: 'mat4x4f($0,$1,$2,$3)*$4',
    slopeX: 'dpdx($0)',
    slopeY: 'dpdy($0)',
    clipDepth: '$0',
    size: 'vec2f(textureDimensions($V))',
    load: 'textureLoad($V,vec2i($0),0)',
    gather: 'textureGather(0,$V,$VSampler,$0)',
    sample: 'textureSample($V,$VSampler,$0)',
    sampleSloped: 'textureSampleGrad($V,$VSampler,$0,$1,$2)',
    sampleLevel: 'textureSampleLevel($V,$VSampler,$0,$1)',
  },
};

export const resourceTypes: Record<ResourceKind, string> = {
  texture: 'texture_2d<f32>',
  storage: 'array<i32>',
  atomics: 'array<atomic<i32>>',
};
