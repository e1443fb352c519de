import { limits } from '../base/limits';
import type { Stream } from './executor';
import { requestWords } from '../compiler/origins';
import type { Program } from '../compiler/program';
import { decodeReports, reportWords } from '../compiler/reports';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import { requestBirths } from './births';
import type { EventReport } from './results';
import type { SystemState } from './system-state';

/** Passes a system's events on: to its sub-emitters without leaving the back end, and to the game without waiting. */
export class EventRouter {
  /** For each entry of Sub Emitters. */
  children: readonly (SystemState | undefined)[] = [];
  /** Events are read back only while there is one. */
  listener?: (report: EventReport) => void;
  isMuted = false;
  private program?: Program;
  private requests: Stream[] = [];
  private reports?: Stream;
  private manualCalls = 0;

  constructor(private readonly system: SystemState) {}

  configure(): void {
    const { program, executor } = this.system;
    if (program === this.program) return;
    this.dispose();
    this.program = program;
    this.system.events = program.events && executor.createStream('columns', program.events.width);
    this.reports = program.report && executor.createStream('records', reportWords);
    this.requests = program.requests.map(() => executor.createStream('records', requestWords));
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
    const { events } = this.system;
    if (!events?.bound) return;
    const { requests } = this.system.program;
    for (let i = 0; i < requests.length; i++) if (!requests[i].isManual) this.request(i, events);
    const { reports, listener } = this;
    if (reports && listener && !this.isMuted) this.report(step, events, reports, listener);
  }

  private report(step: number, events: Stream, reports: Stream, listener: (report: EventReport) => void): void {
    this.system.run(this.system.program.report!, events, reports);
    if (reports.bound === 0) return;
    const { origin } = this.system;
    reports.read(limits.eventsPerStep).then(
      (words) =>
        words.length > 0 &&
        listener({
          step,
          events: decodeReports(words, origin),
          isCutShort: words.length === limits.eventsPerStep * reportWords,
        }),
      // Only a lost device fails here, and its owner hears of that.
      () => {},
    );
  }

  /** Requests the births of a manual entry, from one particle or all. Returns whether the entry has a sub-emitter. */
  fireManual(entry: number, particleId: number | undefined): boolean {
    const { program, particles } = this.system;
    const index = program.requests.findIndex((request) => request.index === entry && request.isManual);
    parameters.ints[slot.manualCall] = this.manualCalls++;
    if (index < 0) return false;
    parameters.ints.set(
      [Number(particleId !== undefined), particleId ?? 0, (particleId ?? 0) / 2 ** 32],
      slot.manualParticle,
    );
    this.request(index, particles);
    return true;
  }

  dispose(): void {
    for (const stream of [this.system.events, this.reports, ...this.requests]) stream?.dispose();
  }

  private request(index: number, source: Stream): void {
    const { kernel, index: entry } = this.system.program.requests[index];
    const requests = this.requests[index];
    this.system.run(kernel, source, requests);
    if (requests.bound === 0) return;
    this.system.executor.accumulate(requests);
    requestBirths(this.children[entry]!, requests);
  }
}
