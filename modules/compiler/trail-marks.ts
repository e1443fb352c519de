/** What particles carry so that their trails, which live in streams of their own, can find them. */
import { itemIndex } from '../../shaders/language/kernel';
import { int } from '../../shaders/language/scalars';
import type { System } from '../format/effect';
import { attribute } from '../stack/attribute';
import type { ParticleState } from '../stack/attributes';
import { parameters, slot } from '../stack/slots';

/** Its place, plus 1, when the trails were last built, which is also its trail's place among them. */
export const trailPlace = attribute('trailPlace', int(0));
/** A ribbon joins only particles born between the same two teleports. */
export const teleportsAtBirth = attribute('teleportsAtBirth', int(0));
/** The same for all that one parent particle has spawned. */
export const parentKey = attribute('parentKey', int(0));

export function trailMode({ trails }: System): System['trails']['mode'] | undefined {
  return trails.enabled ? trails.mode : undefined;
}

export const hasBlade = (system: System): boolean => trailMode(system) === 'blade';

export function keepsOrphanTrails(system: System): boolean {
  return trailMode(system) === 'perParticle' && !system.trails.dieWithParticles;
}

export function splitsRibbons(system: System): boolean {
  return trailMode(system) === 'ribbon' && system.trails.splitSubEmitterRibbons;
}

export function markBirth(system: System, state: ParticleState): void {
  if (trailMode(system) === 'ribbon' && system.main.simulationSpace !== 'local')
    state.set(teleportsAtBirth, parameters.int(slot.teleports));
}

/** For a kernel that packs the particles. Only the first to do so since the trails were built knows the old places. */
export function markPlace(system: System, state: ParticleState): ParticleState {
  const moved = parameters.int(slot.movedSinceTrails).greater(0);
  if (trailMode(system) === 'perParticle')
    state.set(trailPlace, moved.select(state.get(trailPlace), itemIndex().add(1)));
  return state;
}
