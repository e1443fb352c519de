/** What a system draws: its materials, its mesh and its sprites. */
import type { System } from '../../../format/effect';
import { listAt, numberAt, type Raw, referenceAt, toReference } from '../format/raw';
import type { Say } from '../../../base/report';
import type { Materials } from './materials';
import type { Meshes } from './meshes';
import { brightestOf, isClear } from './particle-colors';
import type { Texture, Textures } from './textures';

export interface Assets {
  readonly textures: Textures;
  readonly meshes: Meshes;
  readonly materials: Materials;
}

async function withSprites(
  system: System,
  particles: Raw,
  { textures }: Assets,
  say: Say,
): Promise<[System, Texture?]> {
  if (!system.textureSheetAnimation.enabled || numberAt(particles, 'UVModule.mode') !== 1) return [system];
  const sprites = listAt(particles, 'UVModule.sprites').flatMap((entry) => referenceAt(entry, 'sprite') ?? []);
  const sheet = sprites.length > 0 ? await textures.sheet(sprites, say) : undefined;
  if (sheet)
    say(
      'approximated',
      'Texture Sheet Animation: its sprites were laid out as a grid of equal tiles, without their pivots.',
    );
  const grid = { numTilesX: sheet?.columns ?? 1, numTilesY: sheet ? sprites.length / sheet.columns : 1 };
  return [
    { ...system, textureSheetAnimation: { ...system.textureSheetAnimation, ...grid, animation: 'wholeSheet' } },
    sheet?.texture,
  ];
}

async function withParticles(plain: System, particles: Raw, renderer: Raw, assets: Assets, say: Say): Promise<System> {
  const hidden = (why: string): System => {
    say('approximated', `It has no ${why}, so its Render Mode is None.`);
    return { ...plain, renderer: { ...plain.renderer, renderMode: 'none' } };
  };
  const material = toReference(listAt(renderer, 'm_Materials')[0]);
  const meshes = ['', 1, 2, 3].flatMap((slot) => referenceAt(renderer, `m_Mesh${slot}`) ?? []);
  const isMesh = plain.renderer.renderMode === 'mesh';
  if (plain.renderer.renderMode === 'none') return plain;
  if (!material) return hidden('material');
  if (isMesh && meshes.length === 0) return hidden('mesh');
  const isUnfaded = isClear(plain) && (await assets.materials.mayIgnoreColor(material));
  if (isUnfaded) say('approximated', 'Color over Lifetime is off: it has no alpha, so its shader must ignore it.');
  if (isMesh && meshes.length > 1) say('left out', `Renderer: all but the first of its ${meshes.length} meshes.`);

  const [system, sprites] = await withSprites(plain, particles, assets, say);
  const model = isMesh
    ? ((await assets.meshes.get(meshes[0], 'A sphere stands in.', say)) ?? 'builtin:sphere')
    : system.renderer.model;
  // Before 2018.3, flipping belonged to the texture sheet.
  const [flipU, flipV] = ['flipU', 'flipV'].map((name) =>
    system.textureSheetAnimation.enabled ? Math.min(Math.max(numberAt(particles, `UVModule.${name}`), 0), 1) : 0,
  );
  const [x, y, z] = system.renderer.flip;
  const use = { on: isMesh ? 'mesh' : 'quad', sprites, brightest: brightestOf(system) } as const;
  return {
    ...system,
    ...(isUnfaded && { colorOverLifetime: { ...system.colorOverLifetime, enabled: false } }),
    renderer: { ...system.renderer, model, flip: [x || flipU, y || flipV, z] },
    material: { ...(await assets.materials.get(material, use, say)), enabled: true },
  };
}

export async function withAppearance(
  plain: System,
  particles: Raw,
  renderer: Raw | undefined,
  assets: Assets,
  say: Say,
): Promise<System> {
  if (!renderer || numberAt(renderer, 'm_Enabled', 1) === 0) {
    say(
      'approximated',
      `Its renderer is off, so its Render Mode is None${plain.trails.enabled ? ' and its Trails are off' : ''}.`,
    );
    return {
      ...plain,
      renderer: { ...plain.renderer, renderMode: 'none' },
      trails: { ...plain.trails, enabled: false },
    };
  }
  const system = await withParticles(plain, particles, renderer, assets, say);
  if (!system.trails.enabled) return system;
  const material = toReference(listAt(renderer, 'm_Materials')[1]);
  if (material)
    return {
      ...system,
      trailMaterial: { ...(await assets.materials.get(material, { on: 'trail' }, say)), enabled: true },
    };
  say('approximated', 'Its trails have no material. A soft beam stands in.');
  return system;
}
