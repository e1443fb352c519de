import type { System } from '../format/effect';
import { needsOf } from '../stack/material-fields';
import { renderModeOf } from '../stack/render-modes/render-modes';

/** Systems that hold more are made of specks, which cost by their vertices and not by their pixels. */
export const mostCroppedParticles = 20_000;

/** Whether cropping a system's billboards may pay, and cannot change the picture. */
export function mayCrop(system: System): boolean {
  const { main, material } = system;
  const showsEmptyTexels = material.blend === 'opaque' && material.alphaCutoff === 0;
  return (
    !!renderModeOf(system).isQuad &&
    main.maxParticles <= mostCroppedParticles &&
    material.texture !== 'builtin:white' &&
    !showsEmptyTexels &&
    !needsOf(material).movesSprite
  );
}
