/** For an export to a form that has no parameters. */
import type { Say } from '../base/report';
import type { Parameter } from '../fields/parameters';
import type { Vector3 } from '../fields/values';
import { type Effect, mapSystems } from '../format/effect';

function shown({ type, default: value }: Parameter): string {
  if (type === 'gradient') return 'its gradient';
  if (type === 'path') return `its ${value.length} points`;
  return [value]
    .flat()
    .map((part) => Number(part.toPrecision(4)))
    .join(', ');
}

export function reportBakedParameters({ parameters, variants }: Effect, say: Say): void {
  for (const parameter of parameters)
    say('approximated', `The parameter ${parameter.name} is fixed at ${shown(parameter)}. A game cannot set it.`);
  if (variants.length > 0)
    say(
      'left out',
      `A game's choice among the variants: ${variants.map(({ name }) => name).join(', ')}. Export each on its own.`,
    );
}

/** Puts each collider and force field that sits at a point where the point's default has it. */
export function withPointsBaked(effect: Effect): Effect {
  const placed = <Thing extends { point: string; position: Vector3 }>(thing: Thing): Thing => {
    const point = effect.parameters.find(({ name }) => name === thing.point);
    if (point?.type !== 'point') return thing;
    return { ...thing, point: '', position: thing.position.map((part, axis) => part + point.default[axis]) };
  };
  return mapSystems(effect, ({ collision, trigger, externalForces, ...system }) => ({
    ...system,
    collision: { ...collision, colliders: collision.colliders.map(placed) },
    trigger: { ...trigger, colliders: trigger.colliders.map(placed) },
    externalForces: { ...externalForces, forceFields: externalForces.forceFields.map(placed) },
  }));
}
