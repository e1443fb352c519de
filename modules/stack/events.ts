/** What can happen to a particle within a step, for sub-emitters and games to act on. */
import { type Bool, float } from '../../shaders/language/scalars';
import { broadcast } from '../../shaders/language/vectors';
import { attribute, type State } from './attribute';

export const triggerConditions = ['inside', 'outside', 'enter', 'exit'] as const;

/** `trigger` is any condition that is not ignored, `birth` a birth sub-emitter with particles due, and `born` its own birth. */
export const eventKinds = ['collision', ...triggerConditions, 'trigger', 'death', 'birth', 'born', 'arrival'] as const;
export type EventKind = (typeof eventKinds)[number];

export const flagOf = (kind: EventKind): number => 1 << eventKinds.indexOf(kind);

/** Its attributes go with the event alone, and cost a living particle nothing. */
export interface Events extends State {
  signal(kind: EventKind, when: Bool): void;
}

/** The first hit of the step: its share of the particle's move, and its centre in world space. */
export const hitShare = attribute('hitShare', float(0));
export const hitPosition = attribute('hitPosition', broadcast(0));
