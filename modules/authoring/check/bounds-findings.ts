/** The systems whose reach cannot be foretold, which keep their whole effect from being culled. */
import { Envelope } from '../../compiler/forecast/envelope';
import { forecastOf } from '../../compiler/forecast/forecast-of';
import { allSystems, type Effect, type System } from '../../format/effect';
import { Wiring } from '../../format/wiring';
import type { Module } from '../../stack/module';
import { Reach } from '../../stack/reach';
import { type ModuleName, moduleNames, stack } from '../../stack/stack';
import { type Evidence, type Finding, subjectsOf } from './finding';

const moduleCauses: Partial<Record<ModuleName, (system: System) => string>> = {
  main: () => 'It is simulated in a custom space',
  shape: () => 'It emits from a model file, which can be of any size',
  script: () => 'Its script moves or sizes particles',
  collision: ({ collision }) =>
    collision.type === 'world'
      ? "The game's colliders can throw its particles"
      : 'Its colliders can speed particles up, or squeeze them out between a plane and another',
  homing: () => 'Its homing overshoots',
  trails: () => 'Its blade is wider than the gap between its points',
  renderer: () => 'It draws a model file, which can be of any size',
};

function isEndless(system: System, name: ModuleName): boolean {
  const reach = new Reach();
  if (system[name].enabled) (stack[name] as Module).reach?.(system[name] as never, reach);
  return reach.distance === Infinity || reach.margins.some(({ size }) => size === Infinity);
}

function causeOf(system: System, step: number): string {
  const name = moduleNames.find((each) => isEndless(system, each));
  if (name) return moduleCauses[name]?.(system) ?? `${stack[name].title} can take particles any distance`;
  const { reach, life } = Envelope.of(system, step);
  if (life === Infinity) return 'Its ring buffer keeps moving particles for ever';
  if (reach.orbits > 0 && reach.driftGain > 1) return 'A collision or a speed limit can throw particles out of orbit';
  if (reach.drift > 0 && reach.driftGain === Infinity)
    return 'With no Dampen, each hit can add to the speed that Noise or Velocity over Lifetime gives';
  if (reach.hasAnySpeed) return 'It is stretched by its speed, which depends on how far off its homing target is';
  if (reach.inherited > 0) return 'It inherits a speed that cannot be foretold';
  return 'Its reach cannot be foretold';
}

/** Their indices. A sub-emitter of one of them is not counted again. */
function unboundedSystems(effect: Effect): number[] {
  const { bounds } = forecastOf(effect);
  const isBounded = (index: number): boolean => bounds[index].shown[0] < Infinity;
  const { sources } = new Wiring(allSystems(effect));
  return [...bounds.keys()].filter((i) => !isBounded(i) && sources[i].every(({ owner }) => isBounded(owner)));
}

/** A game can put a dissolve on any mesh of its own, so there are no bounds for the artist to state. */
const followsDissolve = ({ shape }: System): boolean => shape.enabled && shape.shapeType === 'dissolveEdge';

export function unboundedFindings({ effect, systems }: Evidence): Finding[] {
  const unbounded = unboundedSystems(effect).map((index) => systems[index]);
  const byCause = new Map<string, typeof unbounded>();
  for (const measured of unbounded.filter(({ system }) => !followsDissolve(system))) {
    const cause = causeOf(measured.system, effect.step);
    byCause.set(cause, [...(byCause.get(cause) ?? []), measured]);
  }
  return Array.from(byCause, ([cause, subjects]) => ({
    kind: 'unbounded',
    title: 'Never culled',
    subjects: subjectsOf(...subjects),
    message: `${cause}, so the effect is drawn even where no camera sees it. Set Bounds in the Script module, which needs no text, to the farthest that it gets.`,
  }));
}

export function unboundedNotes({ effect, systems }: Evidence): string[] {
  return unboundedSystems(effect).some((index) => followsDissolve(systems[index].system))
    ? ['Never culled, since it emits from a dissolve that a game can put on any mesh.']
    : [];
}
