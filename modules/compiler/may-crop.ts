import type { System } from '../format/effect';
import { isMoved } from '../stack/material-fields';

/** Systems that hold more are made of specks, which cost by their vertices and not by their pixels. */
export const mostCroppedParticles = 20_000;

/** Whether cropping a system's billboards may pay, and cannot change the picture. */
export function mayCrop({ main, material, renderer: { renderMode } }: System): boolean {
  const showsEmptyTexels = material.blend === 'opaque' && material.alphaCutoff === 0;
  return (
    renderMode !== 'mesh' &&
    renderMode !== 'none' &&
    main.maxParticles <= mostCroppedParticles &&
    material.texture !== 'builtin:white' &&
    !showsEmptyTexels &&
    !isMoved(material, 0) &&
    !isMoved(material, 1)
  );
}
