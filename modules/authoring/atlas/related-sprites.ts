/** Which sprites could share one atlas, so that their systems draw together and the picture stays as it is. */
import { allSystems, type Effect, isSwitchedOn, type PlacedSystem, type System } from '../../format/effect';
import { isFileReference } from '../../format/builtin';
import { needsOf } from '../../stack/material-fields';
import { renderModeOf } from '../../stack/render-modes/render-modes';

export interface SpriteFacts {
  readonly width: number;
  readonly height: number;
  /** Whether the file has an alpha channel. Without one, alpha may be taken from brightness. */
  readonly hasAlpha: boolean;
}

/** `undefined` for a file that cannot be read. */
export type DescribeSprite = (reference: string) => SpriteFacts | undefined;

export interface SpriteGroup {
  /** Two or more, in the order of their cells. */
  readonly sprites: readonly string[];
  readonly systems: readonly PlacedSystem[];
  /** Of each sprite, in pixels. */
  readonly side: number;
  readonly hasAlpha: boolean;
}

/** The largest texture that every WebGL2 device takes. */
export const atlasSide = 2048;

/** Cells then end on whole texels down to the fourth mip level, so filtering needs no gutter between them. */
const sideMultiple = 16;

/** A sheet's cell is not filtered anisotropically, so it would blur on a quad that is stretched or seen at a slant. */
function isSquareOnScreen(system: System): boolean {
  const { renderer, main, shape } = system;
  const perAxis = [system.sizeOverLifetime, system.sizeBySpeed, system.rotationOverLifetime, system.rotationBySpeed];
  return (
    renderModeOf(system).plane === 'screen' &&
    (renderer.alignment === 'facing' ||
      (renderer.alignment === 'view' && !(shape.enabled && shape.alignToDirection))) &&
    !main.startSize3D &&
    !main.startRotation3D &&
    !perAxis.some(({ enabled, separateAxes }) => enabled && separateAxes)
  );
}

function showsWholeSprite({ material, textureSheetAnimation }: System): boolean {
  return isFileReference(material.texture) && !needsOf(material).movesSprite && !textureSheetAnimation.enabled;
}

/** Equal for systems that differ in nothing but their sprite, as far as a draw call goes. */
function drawKey({ material, renderer }: System, { width, hasAlpha }: SpriteFacts): string {
  const { alignment, pivot, minParticleSize, maxParticleSize } = renderer;
  const shading = { ...material, texture: '', flipbookBlending: false };
  return JSON.stringify([width, hasAlpha, shading, alignment, pivot, minParticleSize, maxParticleSize]);
}

function split(systems: readonly PlacedSystem[], { width: side, hasAlpha }: SpriteFacts): SpriteGroup[] {
  const all = [...new Set(systems.map(({ system }) => system.material.texture))];
  const cells = Math.floor(atlasSide / side) ** 2;
  return Array.from({ length: Math.ceil(all.length / cells) }, (_, i) => {
    const sprites = all.slice(i * cells, (i + 1) * cells);
    return {
      sprites,
      systems: systems.filter(({ system }) => sprites.includes(system.material.texture)),
      side,
      hasAlpha,
    };
  });
}

export function relatedSprites(effect: Effect, describe: DescribeSprite): SpriteGroup[] {
  const alike = new Map<string, { facts: SpriteFacts; systems: PlacedSystem[] }>();
  for (const placed of allSystems(effect)) {
    const { system, ancestors } = placed;
    const isActive = isSwitchedOn({ system, ancestors });
    const facts = isActive && showsWholeSprite(system) && isSquareOnScreen(system) && describe(system.material.texture);
    if (!facts || facts.width !== facts.height || facts.width % sideMultiple !== 0 || facts.width > atlasSide) continue;
    const key = drawKey(system, facts);
    if (!alike.has(key)) alike.set(key, { facts, systems: [] });
    alike.get(key)!.systems.push(placed);
  }
  return [...alike.values()]
    .flatMap(({ facts, systems }) => split(systems, facts))
    .filter(({ sprites }) => sprites.length > 1);
}
