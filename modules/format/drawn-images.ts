import { type ImageUse, imageUsesOf } from '../stack/material-images';
import { drawsParticles } from '../stack/render-modes/render-modes';
import type { System } from './effect';

export type MaterialName = 'material' | 'trailMaterial';

/** What a system's particles and trails are drawn with. Trails that have no material take the particles', but for its sprite. */
export function drawnImages(system: System, name: MaterialName): ImageUse[] {
  const { renderer, trails, trailMaterial } = system;
  const { sprite, ...others } = imageUsesOf(system[name]);
  const ofTrails = trails.enabled && trailMaterial.enabled === (name === 'trailMaterial');
  const hasSprite = name === 'material' ? drawsParticles({ renderer }) : ofTrails;
  return hasSprite ? [sprite, ...Object.values(others)] : ofTrails ? Object.values(others) : [];
}

export function drawnImagesOf(system: System): ImageUse[] {
  return [...drawnImages(system, 'material'), ...drawnImages(system, 'trailMaterial')];
}
