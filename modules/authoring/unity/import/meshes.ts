/** Brings each mesh over as an OBJ of its own, with Unity's import scale worked in. */
import { basename, extname } from 'pathe';
import { linearToSrgb } from '../../../fields/color-spaces';
import type { Surface } from '../../../assets/assets';
import { builtinMeshes, builtinPlane, hasColors, writeObj } from '../format/meshes';
import type { Reference } from '../format/raw';
import { isLfsPointer, lfsAdvice } from '../format/read-yaml';
import { isBuiltin } from '../format/shaders';
import { type OutputFiles, remembered } from '../../output-files';
import { causeOf, type Say } from '../../../base/report';
import type { ColorSpace } from './color-space';
import { readMeshAsset } from './mesh-asset';
import type { ModelMesh } from './model-mesh';
import type { Project } from './project';

/** Unity's plane is 10 m square, and faces up. */
const plane: Surface = {
  positions: Float32Array.of(5, 0, 5, -5, 0, 5, -5, 0, -5, 5, 0, -5),
  normals: Float32Array.of(0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0),
  uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1),
  colors: new Float32Array(16).fill(1),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
};

const withColorsEncoded = (surface: Surface): Surface => ({
  ...surface,
  colors: surface.colors.map((value, i) => (i % 4 < 3 ? linearToSrgb(value) : value)),
});

/** How a mesh is drawn. */
export interface Drawn {
  /** Only this submesh. */
  readonly part?: number;
  /** By a shader that takes no vertex colours. */
  readonly isUncolored?: boolean;
}

export class Meshes {
  private readonly sources = new Map<string, Promise<ModelMesh>>();
  private readonly written = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly output: OutputFiles,
    private readonly space: ColorSpace,
  ) {}

  /**
   * `undefined`, and a note that ends with `instead`, for one that cannot be had. Unity never decodes the vertex colours
   * of one that is `drawn`.
   */
  async get(mesh: Reference, instead: string, say: Say, drawn?: Drawn): Promise<string | undefined> {
    if (isBuiltin(mesh) && mesh.fileID in builtinMeshes) return builtinMeshes[mesh.fileID];
    const path = isBuiltin(mesh) ? 'Plane' : await this.project.pathOf(mesh.guid ?? '');
    try {
      const { surface: whole, parts, doubts } = await this.source(mesh);
      for (const doubt of doubts) say('approximated', `The model ${path}: ${doubt}.`);
      const surface = { ...whole, indices: parts?.[drawn?.part ?? -1] ?? whole.indices };
      const isColored = hasColors(surface) && !drawn?.isUncolored;
      const isLinear = !!drawn && isColored && this.space.isLinear(say);
      return remembered(this.written, `${mesh.guid} ${mesh.fileID} ${drawn?.part} ${isColored} ${isLinear}`, () => {
        const text = writeObj(isLinear ? withColorsEncoded(surface) : surface, isColored);
        return this.output.share(basename(path!, extname(path!)), 'obj', text);
      });
    } catch (error) {
      return void say(
        'missing',
        `The mesh ${isBuiltin(mesh) ? mesh.fileID : (path ?? mesh.guid ?? mesh.fileID)}: ${causeOf(error).replace(`${path}: `, '').replace(/\.$/, '')}. ${instead}`,
      );
    }
  }

  /** How many submeshes it has, each for one material. */
  partsOf(mesh: Reference): Promise<number> {
    return this.source(mesh).then(
      ({ parts }) => parts?.length ?? 1,
      () => 1,
    );
  }

  private source(mesh: Reference): Promise<ModelMesh> {
    return remembered(this.sources, `${mesh.guid} ${mesh.fileID}`, () => this.read(mesh));
  }

  private async read(mesh: Reference): Promise<ModelMesh> {
    if (isBuiltin(mesh) && mesh.fileID === builtinPlane) return { surface: plane, doubts: [] };
    const path = await this.project.find(mesh.guid);
    const extension = extname(path).toLowerCase();
    if (['.asset', '.mesh', '.unity', '.prefab'].includes(extension)) {
      const documents = await this.project.documentsOf(mesh.guid);
      const document = documents.find(({ id, type }) => id === mesh.fileID && type === 'Mesh');
      if (!document) throw new Error('it holds no such mesh');
      return { ...readMeshAsset(document.parse()), doubts: [] };
    }
    if (extension !== '.fbx' && extension !== '.obj') throw new Error('only FBX, OBJ and mesh assets are read');
    const bytes = await this.project.files.read(path);
    if (isLfsPointer(bytes)) throw new Error(lfsAdvice);
    // Importing Babylon takes longer than converting most prefabs.
    const { readModelMesh } = await import('./model-mesh');
    const { settings, doubts } = await this.project.settingsOf(path, 'ModelImporter');
    const model = await readModelMesh(bytes, extension === '.fbx', mesh.fileID, settings);
    return { ...model, doubts: [...doubts, ...model.doubts] };
  }
}
