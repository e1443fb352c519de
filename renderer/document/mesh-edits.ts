/** Changes to the list of meshes. Each keeps the fields that name a mesh pointing at the same one. */
import { basename, extname } from 'pathe';
import type { SurfacePoint } from '../../modules/simulation/dissolve/points';
import { vectorOf } from '../../modules/simulation/dissolve/points';
import { FieldError } from '../../modules/fields/validate';
import { limits } from '../../modules/base/limits';
import { type Effect, type EffectMesh, mapSystems, type System } from '../../modules/format/effect';
import { bareMesh } from '../../modules/format/bare-mesh';
import type { Revision } from './revision';
import { newEdgeSystem } from './new-effect';
import { withValue } from './paths';
import { addSystem } from './system-edits';

function insert(effect: Effect, index: number, mesh: EffectMesh): Revision {
  if (effect.meshes.length === limits.meshes) throw new FieldError(['meshes'], `the limit is ${limits.meshes} meshes.`);
  const stem = mesh.name.replace(/ \d+$/, '').slice(0, limits.nameLength - 4);
  let name = stem;
  for (let n = 2; effect.meshes.some((other) => other.name === name); n++) name = `${stem} ${n}`;
  const meshes = effect.meshes.toSpliced(index, 0, { ...mesh, name });
  return { effect: { ...effect, meshes }, selection: ['meshes', index] };
}

function relink(effect: Effect, from: string, to: string): Effect {
  if (from === '') return effect;
  const meshes = effect.meshes.map((mesh) =>
    mesh.dissolve.mask === from ? { ...mesh, dissolve: { ...mesh.dissolve, mask: to } } : mesh,
  );
  return mapSystems({ ...effect, meshes }, (system) =>
    system.shape.dissolvingMesh === from ? { ...system, shape: { ...system.shape, dissolvingMesh: to } } : system,
  );
}

/** Turned to the camera, since a glTF faces +Z. */
export function addModel(effect: Effect, model: string): Revision {
  const mesh = bareMesh();
  const transform = { ...mesh.transform, rotation: [0, 180, 0] as const };
  return insert(effect, effect.meshes.length, { ...mesh, name: basename(model, extname(model)), model, transform });
}

/** Standing on the ground. */
export function addBox(effect: Effect): Revision {
  const mesh = bareMesh();
  return insert(effect, effect.meshes.length, {
    ...mesh,
    name: 'Box',
    transform: { ...mesh.transform, position: [0, 0.5, 0] },
  });
}

export function duplicateMesh(effect: Effect, index: number): Revision {
  return insert(effect, index + 1, effect.meshes[index]);
}

/** An empty name means the first mesh, so where there is one, a system that has lost its edge is switched off. */
export function withoutEdge(system: System, hasMeshes: boolean): System {
  const { shape } = system;
  const wouldMove = hasMeshes && shape.enabled && shape.shapeType === 'dissolveEdge';
  return { ...system, active: system.active && !wouldMove, shape: { ...shape, dissolvingMesh: '' } };
}

/** Selects the nearest mesh, or else the first system. */
export function deleteMesh(effect: Effect, index: number): Revision {
  const { name } = effect.meshes[index];
  const bereft = mapSystems(effect, (system) =>
    (system.shape.dissolvingMesh || effect.meshes[0].name) === name
      ? withoutEdge(system, effect.meshes.length > 1)
      : system,
  );
  const unlinked = relink(bereft, name, '');
  const meshes = unlinked.meshes.toSpliced(index, 1);
  const selection = meshes.length > 0 ? ['meshes', Math.min(index, meshes.length - 1)] : ['systems', 0];
  return { effect: { ...unlinked, meshes }, selection };
}

export function renameMesh(effect: Effect, index: number, name: string): Effect {
  const path = ['meshes', index, 'name'];
  if (name === '') throw new FieldError(path, 'a mesh needs a name.');
  return withValue(relink(effect, effect.meshes[index].name, name), path, name);
}

export function addEdgeParticles(effect: Effect, index: number): Revision {
  return addSystem(effect, undefined, newEdgeSystem(effect.meshes[index].name));
}

export function setHit(effect: Effect, index: number, { triangle, weights }: SurfacePoint, seconds: number): Revision {
  const short = (value: number): number => Number(value.toFixed(4));
  const dissolve = {
    ...effect.meshes[index].dissolve,
    centerMode: 'hit',
    hitTriangle: triangle,
    hitWeights: vectorOf((corner) => short(weights[corner])),
    hitTime: short(seconds),
  };
  return { effect: withValue(effect, ['meshes', index, 'dissolve'], dissolve), selection: ['meshes', index] };
}
