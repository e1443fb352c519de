/** Draws what a material gives after each of its layers, by playing it: one particle for each, side by side. */
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { exposuresOf, matte } from '../../../modules/authoring/sheet/matte';
import { trailSettingsOf } from '../../../modules/compiler/trail-style';
import { defaultsOf } from '../../../modules/fields/fields';
import type { Vector3 } from '../../../modules/fields/values';
import type { MaterialName } from '../../../modules/format/drawn-images';
import { bareSystem, type Effect, type System } from '../../../modules/format/effect';
import { emission } from '../../../modules/stack/emission';
import type { MaterialSettings } from '../../../modules/stack/material-fields';
import { SheetRenderer } from '../../tools/export/sheet-renderer';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { type LayerName, upTo } from './layer-list';

export interface PictureRequest {
  readonly effect: Effect;
  readonly system: System;
  readonly module: MaterialName;
  /** `undefined` is the sprite. */
  readonly layers: readonly (LayerName | undefined)[];
  /** The share of the particle's life that has passed. */
  readonly life: number;
  /** It changes when files are read again. */
  readonly files: unknown;
}

/** In pixels. Each picture is a metre wide, and seen from far enough that all are seen straight on. */
const side = 80;
const distance = 60;

function oneParticle(name: string, position: Vector3, material: MaterialSettings, isBall = false): System {
  const bare = bareSystem();
  const burst = { ...defaultsOf(emission.fields.bursts.item), count: 1 };
  return {
    ...bare,
    name,
    backend: 'cpu',
    transform: { ...bare.transform, position },
    main: { ...bare.main, loop: false, startLifetime: 1, startSpeed: 0, startSize: isBall ? 0.92 : 1 },
    emission: { ...bare.emission, enabled: true, rateOverTime: 0, bursts: [burst] },
    renderer: { ...bare.renderer, maxParticleSize: 2, ...(isBall && { renderMode: 'mesh', model: 'builtin:sphere' }) },
    material: { ...material, enabled: true },
  };
}

/** Leaves out what depends on the scene. Distortion has no colour, and is shown by its alpha. */
function byItself(material: MaterialSettings, isBall: boolean): MaterialSettings {
  const blend = material.blend === 'distortion' ? 'alpha' : material.blend;
  const cull = isBall ? material.cull : 'none';
  return { ...material, blend, cull, softDistance: 0, cameraFade: 0, resolutionScale: 1, lit: false };
}

function effectOf({ effect, system, module, layers }: PictureRequest): Effect {
  const material =
    module === 'material'
      ? system.material
      : trailSettingsOf({ ...system, trailMaterial: { ...system.trailMaterial, enabled: true } });
  const systems = layers.flatMap((layer, i) => {
    const x = i - (layers.length - 1) / 2;
    // These two need a curved surface, and the second something for it to meet.
    const isBall = layer === 'rim' || layer === 'contact';
    const own = oneParticle(`${i}`, [x, 0, 0], byItself(upTo(material, layer), isBall), isBall);
    const { textureSheetAnimation } = module === 'material' ? system : own;
    const shown = { ...own, textureSheetAnimation, customData: system.customData };
    const wall = { ...bareSystem().material, blend: 'opaque', texture: 'builtin:white', intensity: 0.02 } as const;
    return layer === 'contact' ? [shown, oneParticle('wall', [x, 0, -0.15], wall)] : shown;
  });
  return { ...effect, systems, meshes: [], cues: [], signals: [] };
}

export function drawLayers(request: PictureRequest, readBytes: ReadBytes): Promise<ImageData[]> {
  return withSpareEngine(undefined, async (engine) => {
    const effect = effectOf(request);
    const renderer = new SheetRenderer(engine, readBytes);
    const film = { width: side * request.layers.length, height: side, samples: 1 };
    const fov = 2 * Math.atan(0.5 / distance);
    Object.assign(renderer.camera, { alpha: -Math.PI / 2, beta: Math.PI / 2, radius: distance, fov });
    Object.assign(renderer.camera, { minZ: distance - 2, maxZ: distance + 2 });
    try {
      const pictures: ImageData[] = [];
      // At the very end of its life there would be no particle.
      for await (const shot of renderer.shoot(effect, [Math.min(request.life, 0.97)], film)) {
        const texels = matte(await exposuresOf(effect, shot.expose), 'gamma');
        const rowOf = (i: number, y: number): Uint8ClampedArray =>
          texels.subarray(4 * (y * film.width + i * side)).subarray(0, 4 * side);
        for (const i of request.layers.keys()) {
          pictures.push(new ImageData(side, side));
          for (let y = 0; y < side; y++) pictures[i].data.set(rowOf(i, y), 4 * side * y);
        }
      }
      return pictures;
    } finally {
      renderer.scene.dispose();
    }
  });
}
