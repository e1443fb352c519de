/** Babylon's image processing is written for a fragment stage. This makes the same code run in the splats' compute shader. */
import { imageProcessingDeclarationWGSL as declarations } from '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingDeclaration.js';
import { imageProcessingFunctionsWGSL as functions } from '@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingFunctions.js';
import type { ShaderWriter } from '../../../shaders/language/shader/writer';

/** Every uniform there is made of rows of four floats. */
const fromRows: Record<string, string> = {
  f32: '$&.x',
  vec2f: '$&.xy',
  vec4f: '$&',
  mat3x3f: 'mat3x3f($&[0].xyz,$&[1].xyz,$&[2].xyz)',
};

/** Declares its uniforms to the writer, and gives the code of `processImage`. */
export function writeProcessing(writer: ShaderWriter): string {
  let code = functions.shader.replaceAll('fragmentInputs.position', 'processedPixel').replace(/#define CUSTOM.*/g, '');
  for (const [, name, type] of declarations.shader.matchAll(/uniform (\w+): *(\w+)/g)) {
    writer.variables.set(name, { kind: 'uniform', name, size: 4, length: type === 'mat3x3f' ? 3 : undefined });
    code = code.replace(new RegExp(`uniforms\\.${name}\\b`, 'g'), fromRows[type]);
  }
  return `
#include<helperFunctions>
var<private> processedPixel:vec2f;
${code}
fn processImage(color:vec3f,pixel:vec2f)->vec3f{
processedPixel=pixel;
return applyImageProcessing(vec4f(toLinearSpaceVec3(color),1.)).rgb;
}`;
}
