import { isAlike } from '../base/is-alike';
import type { PlacedSystem } from './effect';
import { linkedGroups, type Links, linksOf, parentsFirst } from './links';

/** How an effect's systems are joined to each other, by their depth-first indices. Throws a `FieldError` for a bad link. */
export class Wiring {
  readonly links: readonly Links[];
  /** Every index, each after the systems that spawn into it. */
  readonly inTurn: readonly number[];
  /** For each system, all that sub-emitter links join it to, itself among them, in turn. */
  readonly groups: readonly (readonly number[])[];
  /** For each system, the entries of Sub Emitters that name it. */
  readonly sources: readonly (readonly { readonly owner: number; readonly entry: number }[])[];
  /** For each system, the index after its last descendant. */
  readonly ends: readonly number[];
  /** What seeds each system. It follows names, so adding or moving a system reshuffles no other. */
  readonly seedTexts: readonly string[];

  constructor(all: readonly PlacedSystem[]) {
    const links = (this.links = linksOf(all));
    const inTurn = (this.inTurn = parentsFirst(all, links));
    this.groups = linkedGroups(links).map((group) => group.toSorted((a, b) => inTurn.indexOf(a) - inTurn.indexOf(b)));
    const entries = links.flatMap(({ subEmitters }, owner) =>
      subEmitters.map((child, entry) => ({ owner, entry, child })),
    );
    this.sources = all.map((_, index) => entries.filter(({ child }) => child === index));
    this.ends = all.map(({ ancestors }, index) => {
      while (all[++index]?.ancestors.length > ancestors.length);
      return index;
    });
    const namesakes = new Map<string, number>();
    const textsByDepth: string[] = [];
    this.seedTexts = all.map(({ system: { name, main }, ancestors: { length: depth } }) => {
      const earlier = namesakes.get(name) ?? 0;
      namesakes.set(name, earlier + 1);
      return (textsByDepth[depth] = (main.sharesSeed && textsByDepth[depth - 1]) || `${earlier}/${name}`);
    });
  }
}

/** Whether one can take the other's place in a wiring. */
export function isWiredAlike(a: PlacedSystem, b: PlacedSystem): boolean {
  return (
    a === b ||
    (a.ancestors.length === b.ancestors.length &&
      a.system.name === b.system.name &&
      a.system.main.sharesSeed === b.system.main.sharesSeed &&
      isAlike(a.system.subEmitters, b.system.subEmitters) &&
      a.system.main.simulationSpace === b.system.main.simulationSpace &&
      a.system.main.customSimulationSpace === b.system.main.customSimulationSpace)
  );
}
