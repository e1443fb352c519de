import '@babylonjs/core/ShadersWGSL/ShadersInclude/helperFunctions.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingDeclaration.js';
import '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingFunctions.js';
import { resourceTypes, wgsl } from '../../../shaders/language/shader/wgsl';
import type { Dialect } from '../../../shaders/language/shader/writer';
import type { Syntax } from '../../../shaders/language/shader/emitter';

const builtins: Record<string, string> = {
  clipPosition: 'vertexOutputs.position',
  vertexIndex: 'i32(vertexInputs.vertexIndex)',
  pixel: 'fragmentInputs.position.xy',
  isFrontFace: 'fragmentInputs.frontFacing',
  fragmentColor: 'fragmentOutputs.color',
  eyeOfEyes: 'vec2f(0,1)',
  fragmentDepth: 'fragmentOutputs.fragDepth',
};

const patterns = { ...wgsl.patterns, processImage: 'applyImageProcessing(vec4f(toLinearSpaceVec3($0),1.)).rgb' };

function dialect(varying: string): Dialect {
  const holders: Record<string, string> = {
    varying,
    attribute: 'vertexInputs.',
    uniform: 'uniforms.',
    matrix: 'uniforms.',
  };
  return {
    ...wgsl,
    patterns,
    refer: ({ kind, name }) => (kind === 'builtin' ? builtins[name] : (holders[kind] ?? '') + name),
  };
}

export const syntax: Syntax = {
  vertex: dialect('vertexOutputs.'),
  fragment: dialect('fragmentInputs.'),
  firstLine: '',
  mains: [
    '@vertex\nfn main(input:VertexInputs)->FragmentInputs',
    // A shared draw branches by material. That is the same over a primitive, so slopes hold, but WGSL cannot tell.
    '#define DISABLE_UNIFORMITY_ANALYSIS\n@fragment\nfn main(input:FragmentInputs)->FragmentOutputs',
  ],
  declare({ kind, name, size, length, type: scalar = 'float', isFlat }, isSampled) {
    if (kind === 'matrix') return `uniform ${name}: mat4x4f;`;
    if (kind === 'storage') return `var<storage, read> ${name}: ${resourceTypes[kind]};`;
    if (kind === 'texture')
      return `var ${name}: ${resourceTypes[kind]};${isSampled ? `\nvar ${name}Sampler: sampler;` : ''}`;
    const type = wgsl.type(scalar, size);
    return `${isFlat ? 'flat ' : ''}${kind === 'global' ? 'var<private>' : kind} ${name}: ${length ? `array<${type}, ${length}>` : type};`;
  },
};
