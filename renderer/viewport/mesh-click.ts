import { setHit } from '../document/mesh-edits';
import type { Editor } from '../shell/editor';

/** Selects the mesh under a pixel of the picture. On a selected one that dissolves as a sphere, it sets the hit. */
export function clickMesh({ document, messages, preview }: Editor, x: number, y: number): void {
  const { lens, sides } = preview;
  const { origin, direction } = lens.rayAt(x, y);
  const picked = sides[0].instance?.meshes.pick(origin.asArray(), direction.asArray());
  const index = document.effect.meshes.findIndex(({ name }) => name === picked?.name);
  if (!picked || index < 0) return;
  if (index !== document.selectedMesh) return document.select(['meshes', index]);
  const { shape, mask } = document.effect.meshes[index].dissolve;
  if (shape !== 'sphere' || mask !== '') return;
  messages.attempt('Hit', () => document.commit(setHit(document.effect, index, picked, picked.seconds)));
}
