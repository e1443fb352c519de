/** One mesh of an FBX or OBJ file as Unity's particles get it: in its own axes, without the transform of its node. */
import { createHiddenScene } from '../../../babylon/models/hidden-scene';
import { loadFbx, loadObj } from '../../../babylon/models/load-model';
import { modelOf } from '../../../babylon/models/model-of-scene';
import type { Surface } from '../../../assets/assets';
import { meshId } from '../format/meshes';
import { numberAt, type Raw } from '../format/raw';
import { nameOfId } from './textures';

export interface ModelMesh {
  readonly surface: Surface;
  /** Why it may not be quite Unity's. */
  readonly doubts: readonly string[];
}

export async function readModelMesh(bytes: Uint8Array, isFbx: boolean, id: string, settings: Raw): Promise<ModelMesh> {
  const scene = createHiddenScene();
  await (isFbx ? loadFbx : loadObj)(scene, bytes);
  const meshes = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
  const ids = await Promise.all(meshes.map(({ name }) => meshId(name)));
  const listedName = nameOfId(settings, id);
  const match = meshes.find(({ name }, i) => ids[i] === id || name === listedName);
  const doubts: string[] = [];
  if (!match && meshes.length > 1)
    doubts.push(`none of its meshes has the id ${id}, so ${isFbx ? 'the first is' : 'all are'} used`);
  if (numberAt(settings, 'meshes.bakeAxisConversion'))
    doubts.push('Bake Axis Conversion is not applied, so it may be turned');

  const centimetres = Number(scene.getTransformNodeByName('__fbx_root__')?.metadata.fbxUnitScaleFactor ?? 100);
  const scale =
    numberAt(settings, 'meshes.globalScale', 1) *
    (numberAt(settings, 'meshes.useFileScale', 1) ? centimetres / 100 : 1);
  scene.meshes = match ? [match] : isFbx ? meshes.slice(0, 1) : meshes;
  for (const mesh of scene.meshes) {
    if (isFbx) {
      Object.assign(mesh, { parent: null, skeleton: null, rotationQuaternion: null });
      mesh.position.setAll(0);
      mesh.rotation.setAll(0);
      mesh.scaling.set(-1, 1, 1);
    }
    mesh.scaling.scaleInPlace(scale);
  }
  return { surface: modelOf(scene, { linearColors: false, uvsFromTop: false }).rest, doubts };
}
