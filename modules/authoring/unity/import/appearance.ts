/** What a system draws: its materials, its mesh and its sprites. */
import { defaultsOf, titleCase } from '../../../fields/fields';
import type { System } from '../../../format/effect';
import { limits } from '../../../base/limits';
import { meshSlots } from '../format/meshes';
import { listAt, numberAt, type Raw, referenceAt, toReference } from '../format/raw';
import type { Say } from '../../../base/report';
import { drawsModel, drawsParticles } from '../../../stack/render-modes/render-modes';
import { textureSheetAnimation } from '../../../stack/texture-sheet-animation';
import { share } from '../format/curves';
import { gradientSlots } from '../format/gradients';
import type { ColorSpace } from './color-space';
import { readStreams } from './custom/streams';
import type { Converted, Materials } from './materials';
import type { Meshes } from './meshes';
import { brightestOf, isClear, withOpacity } from './particle-colors';
import type { Texture, Textures } from './textures';

export interface Assets {
  readonly space: ColorSpace;
  readonly textures: Textures;
  readonly meshes: Meshes;
  readonly materials: Materials;
}

/** A module that is off keeps its settings and files, and only what could not be kept is reported. */
export const sayIfOn =
  (isOn: boolean, say: Say): Say =>
  (kind, text) => {
    if (isOn) say(kind, text);
    else if (kind !== 'approximated') say(kind, `In a module that is off: ${text}`);
  };

const hasSprites = (particles: Raw): boolean => numberAt(particles, 'UVModule.mode') === 1;

async function withSprites(
  system: System,
  particles: Raw,
  { textures }: Assets,
  say: Say,
): Promise<[System, Texture?]> {
  if (!hasSprites(particles)) return [system];
  const sprites = listAt(particles, 'UVModule.sprites').flatMap((entry) => referenceAt(entry, 'sprite') ?? []);
  if (!system.textureSheetAnimation.enabled) {
    if (sprites.length > 0) say('left out', 'The sprites of Texture Sheet Animation, which is off.');
    return [system];
  }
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

/** Tiles would cut the soft dot into squares. They stay in the module, for when the real texture is given. */
function withWholeDot(system: System, say: Say): System {
  const { textureSheetAnimation: sheet, material } = system;
  if (material.texture !== '' || !sheet.enabled || sheet.numTilesX * sheet.numTilesY === 1) return system;
  say(
    'approximated',
    'Texture Sheet Animation is off, since the soft dot has no frames. Give it a sheet, and switch it on.',
  );
  return { ...system, textureSheetAnimation: { ...sheet, enabled: false } };
}

async function withMaterial(plain: System, particles: Raw, renderer: Raw, assets: Assets, say: Say): Promise<System> {
  const reference = toReference(listAt(renderer, 'm_Materials')[0]);
  if (!reference) return plain;
  const isUnfaded = isClear(plain) && (await assets.materials.mayIgnoreColor(reference));
  const [system, sprites] = await withSprites(plain, particles, assets, say);
  const on = drawsModel(system) ? 'mesh' : 'quad';
  const streams = readStreams(system, particles, renderer);
  const use = { on, sprites, brightest: brightestOf(system), system, streams } as const;
  const converted = await assets.materials.get(reference, use, say);
  const material = converted.settings;
  if (isUnfaded && !converted.opacity)
    say('approximated', 'Color over Lifetime is off: it has no alpha, so its shader must ignore it.');
  // A material for sprites needs no texture of its own, and without them would draw squares.
  const lacksSprites = on === 'quad' && system.textureSheetAnimation.enabled && hasSprites(particles) && !sprites;
  const texture = lacksSprites && material.texture === 'builtin:white' ? '' : material.texture;
  const painted = {
    ...system,
    ...(isUnfaded && !converted.opacity && { colorOverLifetime: { ...system.colorOverLifetime, enabled: false } }),
    material: { ...material, texture, enabled: true },
  };
  return withWholeDot(withShadersWork(painted, converted), say);
}

/** Modules take over what a custom shader did with frames and with the particles' alpha. */
function withShadersWork(system: System, { sheet, opacity }: Converted): System {
  const frames = sheet && { ...defaultsOf(textureSheetAnimation.fields), ...sheet, enabled: true };
  const framed = frames ? { ...system, textureSheetAnimation: frames } : system;
  const alphas = opacity?.keys(share, gradientSlots).map(({ time, value }) => ({ time, alpha: value }));
  return alphas ? withOpacity(framed, alphas) : framed;
}

async function withTrailMaterial(system: System, renderer: Raw, { materials }: Assets, say: Say): Promise<System> {
  const { enabled } = system.trails;
  const reference = toReference(listAt(renderer, 'm_Materials')[1]);
  if (!reference) {
    if (enabled) say('approximated', 'Its trails have no material. A soft beam stands in.');
    return system;
  }
  const { settings: material } = await materials.get(reference, { on: 'trail' }, sayIfOn(enabled, say));
  return { ...system, trailMaterial: { ...material, enabled } };
}

/** Before 2018.3, flipping belonged to the texture sheet. */
function flipOf({ renderer, textureSheetAnimation }: System, particles: Raw): System['renderer']['flip'] {
  const [flipU, flipV] = ['flipU', 'flipV'].map((name) =>
    textureSheetAnimation.enabled ? Math.min(Math.max(numberAt(particles, `UVModule.${name}`), 0), 1) : 0,
  );
  const [x, y, z] = renderer.flip;
  return [x || flipU, y || flipV, z];
}

async function modelsOf(renderer: Raw, { meshes }: Assets, say: Say): Promise<System['renderer']['otherModels']> {
  const isWeighted = numberAt(renderer, 'm_MeshDistribution') === 1;
  const models = [];
  for (const slot of meshSlots) {
    const mesh = referenceAt(renderer, `m_Mesh${slot}`);
    if (!mesh) continue;
    const weight = isWeighted ? numberAt(renderer, `m_MeshWeighting${slot}`, 1) : 1;
    models.push({
      model: (await meshes.get(mesh, 'A sphere stands in.', say, {})) ?? 'builtin:sphere',
      weight: Math.min(Math.max(weight, 0), limits.magnitude),
    });
  }
  return models;
}

/** A system that draws nothing still keeps all that it would draw with. */
export async function withAppearance(
  plain: System,
  particles: Raw,
  component: Raw | undefined,
  assets: Assets,
  say: Say,
): Promise<System> {
  const renderer = component ?? { m_Enabled: 0 };
  const meshes = drawsModel(plain) ? await modelsOf(renderer, assets, say) : [];
  const [first, ...otherModels] = meshes;
  const models = first && { model: first.model, modelWeight: first.weight, otherModels };
  const shaped = { ...plain, renderer: { ...plain.renderer, ...models, flip: flipOf(plain, particles) } };
  const painted = await withMaterial(shaped, particles, renderer, assets, say);
  const system = await withTrailMaterial(painted, renderer, assets, say);

  const isOff = numberAt(renderer, 'm_Enabled', 1) === 0;
  const lacks = !toReference(listAt(renderer, 'm_Materials')[0])
    ? 'material'
    : drawsModel(plain) && meshes.length === 0 && 'mesh';
  if (!isOff && (!lacks || !drawsParticles(plain))) return system;
  const why = isOff ? 'Its renderer is off' : `It has no ${lacks}`;
  const former = drawsParticles(plain) ? `, in place of ${titleCase(plain.renderer.renderMode)}` : '';
  const hidesTrails = isOff && system.trails.enabled;
  say('approximated', `${why}, so its Render Mode is None${former}${hidesTrails ? ', and its Trails are off' : ''}.`);
  return {
    ...system,
    renderer: { ...system.renderer, renderMode: 'none' },
    ...(hidesTrails && { trails: { ...system.trails, enabled: false } }),
  };
}
