import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { overScreen, type ScreenFormula } from '../../../shaders/passes/screen';
import { memoized } from '../../base/memoized';
import { emitterOf, languageOf } from '../shaders/language';
import type { Emitter } from '../../../shaders/language/shader/emitter';
import { PassMesh } from './pass-mesh';

const programOf = memoized((emitter: Emitter) =>
  memoized((formula: ScreenFormula) => emitter.program(overScreen(formula))),
);

export interface ScreenShader {
  readonly formula: ScreenFormula;
  /** Blends premultiplied colour over the target, where it would otherwise replace it. */
  readonly blends?: boolean;
  /** Makes it one of a view's transparent things. It fills the targets that it reads, and says whether it can be drawn. */
  readonly prepare?: () => boolean;
  bind(effect: Effect): void;
}

/** A triangle that covers the view and ignores depth. */
export function createScreenQuad(name: string, scene: Scene, shader: ScreenShader): PassMesh {
  const engine = scene.getEngine();
  const { formula, blends = false, prepare } = shader;
  const { vertexSource, fragmentSource, uniforms, samplers } = programOf(emitterOf(engine))(formula);
  const material = new ShaderMaterial(
    name,
    scene,
    { vertexSource, fragmentSource },
    {
      attributes: ['position'],
      uniforms: [...uniforms],
      samplers: [...samplers],
      needAlphaBlending: blends || !!prepare,
      useClipPlane: false,
      shaderLanguage: languageOf(engine),
    },
  );
  material.alphaMode = blends ? Constants.ALPHA_PREMULTIPLIED_PORTERDUFF : Constants.ALPHA_DISABLE;
  material.depthFunction = Constants.ALWAYS;
  material.disableDepthWrite = true;
  material.backFaceCulling = false;
  material.onBindObservable.add(() => shader.bind(material.getEffect()));

  const mesh = new PassMesh(name, scene, prepare);
  mesh.setVerticesData('position', [-1, -1, 0, 3, -1, 0, -1, 3, 0]);
  mesh.setIndices([0, 1, 2]);
  mesh.material = material;
  mesh.onDisposeObservable.addOnce(() => material.dispose());
  scene.removeMesh(mesh);
  const disposal = scene.onDisposeObservable.add(() => mesh.dispose());
  mesh.onDisposeObservable.addOnce(() => disposal.remove(true));
  return mesh;
}
