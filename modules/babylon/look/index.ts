/** `kunai-vfx/look`: the editor's bloom and tone mapping, for a Babylon.js game. It is built apart from the runtime. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Grading } from '../../../shaders/passes/stage/grading';
import { loadLanguage } from '../shaders/language';
import { addGradedDisplay } from './display';

export interface EditorLookOptions extends Grading {
  /** Of multisampling, which takes the place of the canvas's own. 4 by default, and 1 is off. */
  readonly samples?: number;
}

/** Its values can be changed at any time. */
export interface EditorLook extends Grading {
  dispose(): void;
}

/** Makes the camera's scene linear HDR, and shows it as the editor does. Use it in place of other tone mapping. */
export async function addEditorLook(camera: Camera, options: EditorLookOptions = {}): Promise<EditorLook> {
  await loadLanguage(camera.getEngine());
  const { samples = 4, ...grading } = options;
  const processing = camera.getScene().imageProcessingConfiguration;
  const { applyByPostProcess } = processing;
  const look: EditorLook = {
    ...grading,
    dispose() {
      for (const pass of passes) pass.dispose(camera);
      processing.applyByPostProcess = applyByPostProcess;
    },
  };
  const passes = addGradedDisplay(camera, () => look);
  passes[0].samples = samples;
  processing.applyByPostProcess = true;
  return look;
}
