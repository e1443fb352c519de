/** How a raw shader of three.js is written. */
import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  CineonToneMapping,
  ColorManagement,
  CustomToneMapping,
  LinearToneMapping,
  NeutralToneMapping,
  ReinhardToneMapping,
} from 'three';
import { Emitter, type Program } from '../../../shaders/language/shader/emitter';
import { declareInGlsl, glsl, precision } from '../../../shaders/language/shader/glsl';
import type { Stages } from '../../../shaders/language/shader/stages';
import type { Dialect } from '../../../shaders/language/shader/writer';
import type { ScenePass } from './pass';

const builtins: Record<string, string> = {
  clipPosition: 'gl_Position',
  fragmentColor: 'fragmentColor',
  eyeOfEyes: 'vec2(0,1)',
  fragmentDepth: 'gl_FragDepth',
};

const toneMappings: Record<number, string> = {
  [LinearToneMapping]: 'Linear',
  [ReinhardToneMapping]: 'Reinhard',
  [CineonToneMapping]: 'Cineon',
  [ACESFilmicToneMapping]: 'ACESFilmic',
  [AgXToneMapping]: 'AgX',
  [NeutralToneMapping]: 'Neutral',
  [CustomToneMapping]: 'Custom',
};

/** three's own tone mapping and primaries, from the target's encoding back to it. */
function processingCode({ isGamma, toneMapping, colorSpace }: ScenePass): string {
  const { spaces } = ColorManagement;
  const { elements } = spaces[colorSpace].fromXYZ.clone().multiply(spaces.srgb.toXYZ);
  const mapping = toneMappings[toneMapping];
  return `#include <tonemapping_pars_fragment>
#include <colorspace_pars_fragment>
vec3 processImage(vec3 color){
${isGamma ? 'color=sRGBTransferEOTF(vec4(color,1)).rgb;' : ''}
color=mat3(${elements.map((part) => part.toFixed(5))})*${mapping ? `${mapping}ToneMapping` : ''}(color);
return ${isGamma ? 'sRGBTransferOETF(vec4(color,1)).rgb' : 'color'};
}
`;
}

export const programOf = (stages: Stages, pass: ScenePass, processesImage: boolean): Program =>
  plainProgramOf(stages, pass.isDepthReversed, processesImage ? processingCode(pass) : '');

export function plainProgramOf(stages: Stages, isDepthReversed = false, processing = ''): Program {
  const dialect: Dialect = {
    ...glsl,
    patterns: { ...glsl.patterns, processImage: 'processImage($0)', ...(isDepthReversed && { clipDepth: '$0' }) },
    refer: (variable) => (variable.kind === 'builtin' && builtins[variable.name]) || glsl.refer(variable),
  };
  const { vertexSource, fragmentSource, ...names } = new Emitter({
    vertex: dialect,
    fragment: dialect,
    firstLine: `precision highp float;${precision}`,
    mains: ['void main()', 'out vec4 fragmentColor;\nvoid main()'],
    declare: declareInGlsl,
  }).program(stages, processing);
  return {
    ...names,
    vertexSource: `#define attribute in\n#define varying out\n${vertexSource}`,
    fragmentSource: `#define varying in\n${fragmentSource}`,
  };
}
