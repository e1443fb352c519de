import type { BoundStack } from '../../compiler/bound-stack';
import type { System } from '../../format/effect';
import type { Module } from '../../stack/module';
import { stackEntries } from '../../stack/stack';
import { systemRows } from '../rows';

/** One module's `feed`, with its settings. */
export interface Feed {
  readonly run: NonNullable<Module['feed']>;
  readonly settings: Parameters<Feed['run']>[0];
  readonly hostInputsSlot: number;
  /** Where in a system's row it keeps its numbers. Each module has its own, so they outlast a change of structure. */
  readonly memory: number;
  /** Its own colliders and the game's list, if it meets any. */
  readonly colliders: readonly unknown[] | undefined;
  readonly gameList: 'colliders' | 'triggers' | undefined;
}

const memories = new Map(stackEntries.map(([name, module]) => [name, systemRows.column(module.remembers ?? 0)]));

/** The columns of all those memories. */
export const memoryRange = { start: memories.get(stackEntries[0][0])!, end: systemRows.column(0) };

export function feedsOf({ modules }: BoundStack, system: System): Feed[] {
  const feeds: Feed[] = [];
  for (let i = 0; i < modules.length; i++) {
    if (modules[i].hostInputsSlot === 0) continue;
    const { name, module, hostInputsSlot } = modules[i];
    const { feed: run, needsFeed, meets } = module;
    const settings = system[name] as Feed['settings'];
    if (!run || needsFeed?.(settings) === false) continue;
    const colliders = meets && (settings.colliders as readonly unknown[]);
    feeds.push({
      run,
      settings,
      hostInputsSlot,
      memory: memories.get(name)!,
      colliders,
      gameList: meets?.(settings),
    });
  }
  return feeds;
}
