/** Unity links systems by id, and Kunai by name. */
import type { System } from '../../../format/effect';
import { at, listAt, numberAt, toReference } from '../format/raw';
import type { Report } from '../../../base/report';
import { componentOf, type GameObject, type Hierarchy, ownerOf } from './hierarchy';

export interface Links {
  readonly subEmitters: (GameObject | undefined)[];
  customSpace?: GameObject;
}

function isBelow({ parent }: GameObject, owner: GameObject): boolean {
  return !!parent && (parent === owner || isBelow(parent, owner));
}

function findLinks(systems: GameObject[], hierarchy: Hierarchy, report: Report): Map<GameObject, Links> {
  const links = new Map<GameObject, Links>(systems.map((system) => [system, { subEmitters: [] }]));
  const reaches = (from: GameObject, to: GameObject): boolean => {
    const reached = new Set([from]);
    for (const member of reached) for (const next of links.get(member)!.subEmitters) if (next) reached.add(next);
    return reached.has(to);
  };
  for (const [system, own] of links) {
    const particles = componentOf(system, 'ParticleSystem');
    const say = report.about(system.name);
    const isOn = numberAt(particles, 'SubModule.enabled') !== 0;
    for (const entry of listAt(particles, 'SubModule.subEmitters')) {
      const target = ownerOf(hierarchy, at(entry, 'emitter'));
      const isSystem = !!target && links.has(target);
      const loops = isSystem && reaches(target, system);
      if (isOn && loops) say('left out', `The sub-emitter ${target.name}, which would emit this system again.`);
      if (isOn && !isSystem && toReference(at(entry, 'emitter')))
        say('missing', 'A sub-emitter that is not in the prefab.');
      own.subEmitters.push(isSystem && !loops ? target : undefined);
    }
    if (numberAt(particles, 'moveWithTransform') !== 2) continue;
    const space = ownerOf(hierarchy, at(particles, 'moveWithCustomTransform'));
    if (space && links.has(space)) own.customSpace = space;
    else
      say('approximated', "Its custom space is not a system, so it is the game's custom space, or else the effect's.");
  }
  return links;
}

/** Renames each system whose name would not lead a link to it. */
export function linkSystems(systems: GameObject[], hierarchy: Hierarchy, report: Report): Map<GameObject, Links> {
  const links = findLinks(systems, hierarchy, report);
  const names = new Set(systems.map(({ name }) => name));
  for (const [owner, { subEmitters, customSpace }] of links) {
    for (const target of [...subEmitters, customSpace]) {
      if (!target) continue;
      const rivals = systems.filter((other) => other !== target && other.name === target.name);
      if (!rivals.some((rival) => !isBelow(target, owner) || isBelow(rival, owner))) continue;
      let copy = 2;
      while (names.has(`${target.name} ${copy}`)) copy++;
      report.about(target.name)(
        'approximated',
        `Renamed to "${target.name} ${copy}", since ${owner.name} finds it by name.`,
      );
      names.add((target.name = `${target.name} ${copy}`));
    }
  }
  return links;
}

export function withLinks(system: System, { subEmitters, customSpace }: Links): System {
  const entries = system.subEmitters.subEmitters.map((entry, i) => ({ ...entry, emitter: subEmitters[i]?.name ?? '' }));
  return {
    ...system,
    main: { ...system.main, customSimulationSpace: customSpace?.name ?? '' },
    // Unity always has one entry, which is empty until it is given a system.
    subEmitters: { ...system.subEmitters, subEmitters: entries.filter(({ emitter }) => emitter !== '') },
  };
}
