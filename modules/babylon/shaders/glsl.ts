import '@babylonjs/core/Shaders/ShadersInclude/helperFunctions.js';
import '@babylonjs/core/Shaders/ShadersInclude/imageProcessingDeclaration.js';
import '@babylonjs/core/Shaders/ShadersInclude/imageProcessingFunctions.js';
import { declareInGlsl, glsl, precision } from '../../../shaders/language/shader/glsl';
import type { Dialect } from '../../../shaders/language/shader/writer';
import type { Syntax } from '../../../shaders/language/shader/emitter';

const builtins: Record<string, string> = {
  clipPosition: 'gl_Position',
  fragmentColor: 'gl_FragColor',
  eyeOfEyes: 'KUNAI_EYE',
  fragmentDepth: 'gl_FragDepth',
};

const eye = `#ifdef MULTIVIEW
#define KUNAI_EYE vec2(gl_ViewID_OVR,2)
#else
#define KUNAI_EYE vec2(0,1)
#endif
`;

const dialect: Dialect = {
  ...glsl,
  patterns: { ...glsl.patterns, processImage: 'applyImageProcessing(vec4(toLinearSpace($0),1.)).rgb' },
  refer: (variable) => (variable.kind === 'builtin' && builtins[variable.name]) || glsl.refer(variable),
};

export const syntax: Syntax = {
  vertex: dialect,
  fragment: dialect,
  firstLine: precision,
  mains: [`${eye}void main()`, 'void main()'],
  declare: declareInGlsl,
};
