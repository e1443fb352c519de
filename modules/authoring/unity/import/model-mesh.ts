/** One mesh of an FBX or OBJ file as Unity's particles get it: in its own axes, without the transform of its node. */
import { objSurface } from '../../../assets/models/obj-surface';
import { parseObj } from '../../../assets/models/parse-obj';
import { keepVertexAlpha } from '../../../babylon/late-internals';
import { loadFbxScene } from '../../../babylon/models/load-fbx';
import { modelOf } from '../../../babylon/models/model-of-scene';
import type { Surface } from '../../../assets/assets';
import { meshId } from '../format/meshes';
import { numberAt, type Raw } from '../format/raw';
import { nameOfId } from './textures';

export interface ModelMesh {
  readonly surface: Surface;
  /** The indices of each submesh. */
  readonly parts?: readonly Uint32Array[];
  /** Why it may not be quite Unity's. */
  readonly doubts: readonly string[];
}

interface ModelFile {
  readonly names: readonly string[];
  /** The file's unit. */
  readonly metres: number;
  /** With no name, it gives what stands in for a mesh that was not found. */
  surfaceOf(name: string | undefined, scale: number): Omit<ModelMesh, 'doubts'>;
}

function objFile(bytes: Uint8Array): ModelFile {
  const obj = parseObj(bytes);
  return {
    names: [...new Set(obj.groups.map(({ name }) => name))],
    metres: 1,
    surfaceOf(name, scale) {
      const groups = obj.groups.filter((group) => group.name === (name ?? group.name));
      const surface = objSurface(obj, groups, scale);
      let end = 0;
      const parts = groups.map(({ faces }) => {
        const length = faces.reduce((sum, { corners }) => sum + corners.length - 6, 0);
        return surface.indices.subarray(end, (end += length));
      });
      return { surface, parts };
    },
  };
}

async function fbxFile(bytes: Uint8Array): Promise<ModelFile> {
  // The meshes of effects fade their edges by vertex alpha.
  const scene = await loadFbxScene(bytes, keepVertexAlpha);
  const meshes = scene.meshes.filter((mesh) => mesh.getTotalVertices() > 0);
  return {
    names: meshes.map(({ name }) => name),
    metres: Number(scene.getTransformNodeByName('__fbx_root__')?.metadata.fbxUnitScaleFactor ?? 100) / 100,
    surfaceOf(name, scale) {
      scene.meshes = meshes.filter((mesh) => mesh.name === (name ?? mesh.name)).slice(0, 1);
      for (const mesh of scene.meshes) {
        Object.assign(mesh, { parent: null, skeleton: null, rotationQuaternion: null });
        mesh.position.setAll(0);
        mesh.rotation.setAll(0);
        mesh.scaling.set(-scale, scale, scale);
      }
      const restOf = (): Surface => modelOf(scene, { linearColors: false, uvsFromTop: false }).rest;
      const surface = restOf();
      const [mesh] = scene.meshes;
      if (!(mesh?.subMeshes.length > 1)) return { surface };
      const corners = mesh.getIndices()!;
      const parts = mesh.subMeshes
        .map(({ indexStart, indexCount }) => corners.slice(indexStart, indexStart + indexCount))
        .map((own) => (mesh.setIndices(own, null), restOf().indices));
      return { surface, parts };
    },
  };
}

export async function readModelMesh(bytes: Uint8Array, isFbx: boolean, id: string, settings: Raw): Promise<ModelMesh> {
  const { names, metres, surfaceOf } = isFbx ? await fbxFile(bytes) : objFile(bytes);
  const ids = await Promise.all(names.map(meshId));
  const listedName = nameOfId(settings, id);
  const match = names.find((name, i) => ids[i] === id || name === listedName);
  const doubts: string[] = [];
  if (match === undefined && names.length > 1)
    doubts.push(`none of its meshes has the id ${id}, so ${isFbx ? 'the first is' : 'all are'} used`);
  if (numberAt(settings, 'meshes.bakeAxisConversion'))
    doubts.push('Bake Axis Conversion is not applied, so it may be turned');
  const scale =
    numberAt(settings, 'meshes.globalScale', 1) * (numberAt(settings, 'meshes.useFileScale', 1) ? metres : 1);
  return { ...surfaceOf(match, scale), doubts };
}
