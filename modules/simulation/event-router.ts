import { lazy } from '../base/lazy';
import type { Program } from '../compiler/program';
import { slot } from '../stack/slots';
import type { EventStreams } from './event-streams';
import { parameters } from './parameters';
import type { EventReport } from './results';
import type { SystemState } from './system-state';

export const eventStreams = lazy(() => import('./event-streams'));

/** Passes a system's events on: to its sub-emitters without leaving the back end, and to the game without waiting. */
export class EventRouter {
  /** For each entry of Sub Emitters. */
  children: readonly (SystemState | undefined)[] = [];
  /** Events are read back only while there is one. */
  listener?: (report: EventReport) => void;
  isMuted = false;
  private program?: Program;
  private streams: EventStreams | undefined = undefined;
  /** Tells one call of a manual entry from the next. */
  private manualCalls = 0;

  constructor(private readonly system: SystemState) {}

  configure(): void {
    const { program } = this.system;
    if (program === this.program) return;
    this.dispose();
    this.program = program;
    const hasEvents = program.events || program.requests.length > 0;
    this.streams = hasEvents ? new eventStreams.code.EventStreams(this.system) : undefined;
  }

  reset(): void {
    this.manualCalls = 0;
    this.isMuted = false;
  }

  /** For births between steps, whose events nothing reads and which would otherwise pile up. */
  dropEvents(): void {
    const { events } = this.system;
    if (events?.bound) events.clear();
  }

  afterStep(step: number): void {
    this.streams!.afterStep(step, this.children, this.isMuted ? undefined : this.listener);
  }

  /** Requests the births of a manual entry, from one particle or all. Returns whether the entry has a sub-emitter. */
  fireManual(entry: number, particleId: number | undefined): boolean {
    parameters.ints[slot.manualCall] = this.manualCalls++;
    return !!this.streams?.fireManual(entry, particleId, this.children);
  }

  dispose(): void {
    this.streams?.dispose();
  }
}
