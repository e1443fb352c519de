import { BufferAttribute, BufferGeometry, NoBlending } from 'three';
import { bend } from '../../../shaders/passes/bend';
import { eyeDepth, reducedDepth } from '../../../shaders/passes/depth';
import { overScreen } from '../../../shaders/passes/screen';
import { upsample } from '../../../shaders/passes/upsample';
import { ParticleMaterial } from '../shading/materials';
import { programOf } from '../shading/program';
import type { Stage } from '../view';

const formulas = { eyeDepth, reducedDepth, upsample, bend };
export type QuadName = keyof typeof formulas;

/** A triangle that covers the view. */
export const createTriangle = (): BufferGeometry =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3));

export function quadMaterial({ materials, passes }: Stage, name: QuadName): ParticleMaterial {
  return materials.get(name, '', () => {
    const material = new ParticleMaterial(programOf(overScreen(formulas[name]), passes.scene, false), 'premultiplied');
    if (name !== 'upsample') material.blending = NoBlending;
    material.depthTest = false;
    return material;
  });
}
