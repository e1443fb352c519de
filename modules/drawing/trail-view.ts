import type { Scene } from '@babylonjs/core/scene.js';
import type { System } from '../prefab/effect';
import type { Stream } from '../simulation/executor';
import type { SystemSimulation } from '../simulation/system-simulation';
import { segmentEnd, segmentWords } from '../simulation/trails/trail-segments';
import type { MaterialSettings } from '../stack/material-fields';
import { Batch, type BatchFormat, quad } from './batch';
import type { InstanceAttribute } from './instance-feed';
import type { TextureLibrary } from './texture-library';

const beam = 'builtin:beam';

const ends = ['tail', 'head'].flatMap((end, i): InstanceAttribute[] => [
  { kind: `${end}Place`, word: i * segmentEnd.words + segmentEnd.positionAndWidth, size: 4 },
  { kind: `${end}Heading`, word: i * segmentEnd.words + segmentEnd.tangentAndU, size: 4 },
  { kind: `${end}Tint`, word: i * segmentEnd.words + segmentEnd.color, size: 4, packed: true },
]);

const dissolveAtEnds = { kind: 'dissolveAtEnds', word: segmentWords, size: 4 };

function trailFormat(segments: Stream): BatchFormat {
  return {
    features: [{ chunks: ['particle/trail.vertex'], uniforms: [] }],
    vertexAttributes: ['position'],
    instanceAttributes: segments.width > segmentWords ? [...ends, dissolveAtEnds] : ends,
  };
}

function materialOf({ trailMaterial, material }: System): MaterialSettings {
  return trailMaterial.enabled
    ? { ...trailMaterial, texture: trailMaterial.texture || beam }
    : { ...material, texture: beam };
}

function repeats({ textureMode, textureScale }: System['trails']): boolean {
  return textureScale < 0 || textureScale > 1 || (textureMode !== 'stretch' && textureMode !== 'distributePerSegment');
}

/** Draws a system's trails, if it has any: one quad, instanced over the segments. */
export class TrailView {
  private batch?: Batch;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly scene: Scene,
    private readonly textures: TextureLibrary,
  ) {}

  get ready(): boolean {
    return this.batch?.ready ?? true;
  }

  hide(): void {
    this.batch?.hide();
  }

  /** Call it once the segments are filled and submitted. */
  update(): void {
    const { system, trails } = this.simulation;
    if (!trails) return this.dispose();
    (this.batch ??= new Batch('trails', this.simulation, this.scene, this.textures)).update({
      records: trails.segments,
      format: () => trailFormat(trails.segments),
      geometry: quad,
      settings: materialOf(system),
      repeats: [repeats(system.trails), false],
    });
  }

  dispose(): void {
    this.batch?.dispose();
    this.batch = undefined;
  }
}
