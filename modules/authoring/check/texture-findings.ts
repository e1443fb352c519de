import { basename } from 'pathe';
import { relatedSprites } from '../atlas/related-sprites';
import { mostSlots } from '../../compiler/draw-shader';
import { assetUses } from '../../format/asset-uses';
import type { Effect } from '../../format/effect';
import { isFileReference } from '../../format/builtin';
import { needsOf } from '../../stack/material-fields';
import { renderModeOf } from '../../stack/render-modes/render-modes';
import { percentText } from './budgets';
import { type Evidence, type Finding, type MeasuredSystem, subjectsOf } from './finding';

/** Trimming it would spare three quarters of its memory. */
const emptiestBox = 0.25;
const hollowest = { filledShare: 0.2, overdraw: 0.1 };

function whyEmpty({ sprite, overdraw, system }: MeasuredSystem): string | undefined {
  const name = basename(system.material.texture);
  if (!sprite || !isFileReference(system.material.texture) || !renderModeOf(system).isQuad) return undefined;
  if (sprite.boxShare === 0) return `${name} shows nothing at all.`;
  // A sprite that moves across its quad needs its margin.
  if (needsOf(system.material).movesSprite) return undefined;
  if (sprite.boxShare < emptiestBox)
    return `${percentText(1 - sprite.boxShare)} of ${name} is empty margin. Trim the image, and the particles' size with it.`;
  if (sprite.filledShare < hollowest.filledShare && overdraw > hollowest.overdraw)
    return `Even cropped, ${percentText(1 - sprite.filledShare)} of what ${name} shades is empty. A mesh of its shape would spare that.`;
  return undefined;
}

export function emptySpriteFinding(measured: MeasuredSystem): Finding | undefined {
  const message = whyEmpty(measured);
  if (!message) return undefined;
  return { kind: 'empty-sprite', title: 'Mostly empty sprite', subjects: subjectsOf(measured), message };
}

export function atlasFindings({ effect, systems }: Evidence): Finding[] {
  const sprites = new Map(systems.flatMap(({ system, sprite }) => (sprite ? [[system.material.texture, sprite]] : [])));
  return relatedSprites(effect, (reference) => sprites.get(reference)).map((group) => ({
    kind: 'atlas',
    title: 'Could share an atlas',
    subjects: group.systems.map(({ system: { name }, path }) => ({ name, path })),
    message: `${group.sprites.map((sprite) => basename(sprite)).join(', ')} could be one image, of the ${mostSlots} that a draw can hold. Exporting a bundle packs them.`,
  }));
}

export function fileFindings({ effect, systems, fileWarnings }: Evidence): Finding[] {
  const owners = [
    ...systems.map(({ name, path, system }) => ({ name, path, own: { systems: [{ ...system, children: [] }] } })),
    ...effect.meshes.map((mesh, i) => ({ name: mesh.name, path: ['meshes', i], own: { meshes: [mesh] } })),
  ];
  const refersTo = (own: Partial<Effect>, reference: string): boolean =>
    assetUses({ ...effect, systems: [], meshes: [], ...own }).some((use) => use.reference === reference);
  return fileWarnings.map(({ reference, message }) => ({
    kind: 'file',
    title: 'Missing or faulty file',
    subjects: subjectsOf(...owners.filter(({ own }) => refersTo(own, reference))),
    message,
  }));
}
