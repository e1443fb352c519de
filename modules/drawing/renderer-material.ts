import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { System } from '../prefab/effect';
import type { DrawPart, DrawRecord } from '../simulation/program/draw-record';
import { ParticleMaterial, type VertexStage } from './particle-material';

function has({ parts }: DrawRecord, part: DrawPart): boolean {
  return parts.some(({ name }) => name === part);
}

function vertexStageOf(record: DrawRecord): VertexStage {
  const chunks = [
    'camera',
    has(record, 'turn') ? 'record/solid' : 'record/flat',
    `axes/${record.axes}`,
    ...(record.isMesh ? [] : ['screen-size']),
    'particle.vertex',
  ];
  return {
    chunks: chunks.map((chunk) => `particle/${chunk}`),
    attributes: ['position', ...(record.isMesh ? ['uv'] : []), ...record.parts.map(({ name }) => name)],
    uniforms: ['pivot', 'screenSizeRange', 'sheetTiles', 'sheetLevels'],
  };
}

/** The last mip level whose texels end where tiles do, or −1 if not even the first level's do. */
function lastAlignedLevel(texels: number, tiles: number): number {
  // Along an axis with one tile there is no neighbour.
  if (tiles === 1) return 31;
  const side = texels / tiles;
  return Number.isInteger(side) ? Math.log2(side & -side) : -1;
}

/** The particle material, with the vertex stage for one format of draw record. */
export class RendererMaterial extends ParticleMaterial {
  private readonly pivot = new Vector3();
  private readonly screenSizeRange = new Vector2();
  private readonly sheetTiles = new Vector2();
  private readonly sheetLevels = new Vector2();

  constructor(
    scene: Scene,
    private readonly record: DrawRecord,
  ) {
    super(scene, vertexStageOf(record));
    this.setFeature('MESH', record.isMesh);
    this.setFeature('STRETCH', record.axes === 'stretch');
    this.setFeature('SHEET', has(record, 'tile'));
  }

  applySystem({ material, renderer, textureSheetAnimation }: System, sprite: Texture): void {
    const { pivot } = renderer;
    this.apply(material, sprite);
    // A stretched quad's X trails behind, from its edge.
    if (this.record.axes === 'stretch') this.pivot.set(0.5 - pivot[1], pivot[0], pivot[2]);
    else this.pivot.fromArray(pivot);
    this.setVector3('pivot', this.pivot);
    if (!this.record.isMesh)
      this.setVector2('screenSizeRange', this.screenSizeRange.set(renderer.minParticleSize, renderer.maxParticleSize));
    if (textureSheetAnimation.enabled) this.applySheet(textureSheetAnimation, sprite);
  }

  private applySheet({ numTilesX, numTilesY }: System['textureSheetAnimation'], sprite: Texture): void {
    const { width, height } = sprite.getSize();
    const aligned = Math.min(lastAlignedLevel(width, numTilesX), lastAlignedLevel(height, numTilesY));
    // Past the aligned levels the shader keeps two texels from each edge, so a tile must be four across.
    const roomy = Math.floor(Math.log2(Math.min(width / numTilesX, height / numTilesY) / 4));
    this.setVector2('sheetTiles', this.sheetTiles.set(numTilesX, numTilesY));
    this.setVector2('sheetLevels', this.sheetLevels.set(aligned, Math.max(aligned, roomy, 0)));
  }
}
