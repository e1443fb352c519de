/** The limits that span several fields. Each check throws a `FieldError`. */
import { largestValue } from '../fields/curves';
import { FieldError, type Path } from '../fields/validate';
import { limits } from '../base/limits';
import { looksOf, mostLooks } from '../stack/material-looks';
import { allSystems, type Effect, type EffectMesh, type PlacedSystem, type System } from './effect';
import { linksOf, parentsFirst } from './links';
import { checkParameterNames } from './parameter-fields';
import { isExpression, type MinMaxCurve } from '../fields/values';

const grouped = (count: number): string => Math.round(count).toLocaleString('en-US');

export function checkSystemCount(count: number, at: Path): void {
  if (count > limits.systems)
    throw new FieldError(at, `the effect has more than the limit of ${limits.systems} systems.`);
}

export function checkNesting(depth: number, at: Path): void {
  if (depth > limits.nesting)
    throw new FieldError(at, `systems nest deeper than the limit of ${limits.nesting} levels.`);
}

/** An expression may grow without end, as with `time`. The scheduler holds it to the limit. */
const mostBirths = (value: MinMaxCurve): number => (isExpression(value) ? 0 : Math.max(0, largestValue(value)));

export function checkBirths({ main, emission }: System, step: number, at: Path): void {
  if (!emission.enabled) return;
  const loops = main.loop ? Math.ceil(step / main.duration) : 1;
  const births = emission.bursts.reduce(
    (sum, { count, cycleCount, repeatInterval }) =>
      sum + mostBirths(count) * Math.min(cycleCount || Infinity, Math.ceil(step / repeatInterval)) * loops,
    mostBirths(emission.rateOverTime) * step,
  );
  if (births > limits.birthsPerStep) {
    throw new FieldError(
      [...at, 'emission'],
      `the rate and bursts ask for up to ${grouped(births)} births in a step; the limit is ${grouped(limits.birthsPerStep)}.`,
    );
  }
}

function checkLooks(system: System, at: Path): void {
  for (const name of ['material', 'trailMaterial'] as const) {
    const looks = looksOf(system[name]);
    if (looks.length > mostLooks) {
      throw new FieldError(
        [...at, name],
        `${looks.length} numbers differ between particles; the limit is ${mostLooks}. They are ${looks.join(', ')}.`,
      );
    }
  }
}

export function meshNamed(meshes: Effect['meshes'], name: string, at: Path): EffectMesh {
  const found = meshes.find((mesh) => mesh.name === name);
  if (!found) throw new FieldError(at, `there is no mesh named ${JSON.stringify(name)}.`);
  return found;
}

function checkMeshNames(all: readonly PlacedSystem[], meshes: Effect['meshes']): void {
  for (const { system, path } of all) {
    const { enabled, shapeType, dissolvingMesh } = system.shape;
    const isLinked = enabled && shapeType === 'dissolveEdge' && dissolvingMesh !== '';
    if (isLinked) meshNamed(meshes, dissolvingMesh, [...path, 'shape', 'dissolvingMesh']);
  }
}

/** All but the links between the systems. What is the same as `before` is known to pass by itself. */
export function checkSystems(all: readonly PlacedSystem[], effect: Effect, before?: readonly PlacedSystem[]): void {
  let particles = 0;
  all.forEach(({ system, path, ancestors }, index) => {
    const was = before?.[index].system;
    if (system !== was) {
      checkSystemCount(index + 1, path);
      checkNesting(ancestors.length + 1, path);
      checkBirths(system, effect.step * system.main.simulationSpeed, path);
      if (system.material !== was?.material || system.trailMaterial !== was.trailMaterial) checkLooks(system, path);
      checkParameterNames(all[index], effect.parameters, was);
    }
    particles += system.main.maxParticles;
    if (particles > limits.effectParticles) {
      throw new FieldError(
        [...path, 'main', 'maxParticles'],
        `the systems together pass the limit of ${grouped(limits.effectParticles)} particles.`,
      );
    }
  });
  checkMeshNames(all, effect.meshes);
}

/** All but what only concerns its meshes. */
export function checkAllSystems(effect: Effect): void {
  const all = allSystems(effect);
  checkSystems(all, effect);
  parentsFirst(all, linksOf(all));
}
