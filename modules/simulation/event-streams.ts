import { limits } from '../base/limits';
import type { Stream } from './executor';
import { requestWords } from '../compiler/requests';
import { decodeReports, reportWords } from '../compiler/reports';
import { slot } from '../stack/slots';
import { parameters } from './parameters';
import { requestBirths } from './births';
import type { EventReport } from './results';
import type { SystemState } from './system-state';

export { mirrorReport } from './mirror-motion';

type Children = readonly (SystemState | undefined)[];

/** The streams that carry the events of one system, while its program lasts. */
export class EventStreams {
  private readonly requests: Stream[];
  private readonly reports: Stream | undefined;

  constructor(private readonly system: SystemState) {
    const { program, executor } = system;
    system.events = program.events && executor.createStream('columns', program.events.width);
    this.reports = program.report && executor.createStream('records', reportWords);
    this.requests = program.requests.map(() => executor.createStream('records', requestWords));
  }

  afterStep(step: number, children: Children, listener: ((report: EventReport) => void) | undefined): void {
    const { events } = this.system;
    if (!events?.bound) return;
    const { requests } = this.system.program;
    for (let i = 0; i < requests.length; i++) if (!requests[i].isManual) this.request(i, events, children);
    if (this.reports && listener) this.report(step, events, this.reports, listener);
  }

  /** Returns whether the entry has a sub-emitter. */
  fireManual(entry: number, particleId: number | undefined, children: Children): boolean {
    const { program, particles } = this.system;
    const index = program.requests.findIndex((request) => request.index === entry && request.isManual);
    if (index < 0) return false;
    parameters.ints.set(
      [Number(particleId !== undefined), particleId ?? 0, (particleId ?? 0) / 2 ** 32],
      slot.manualParticle,
    );
    this.request(index, particles, children);
    return true;
  }

  dispose(): void {
    for (const stream of [this.system.events, this.reports, ...this.requests]) stream?.dispose();
    this.system.events = undefined;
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

  private request(index: number, source: Stream, children: Children): void {
    const { kernel, index: entry } = this.system.program.requests[index];
    const requests = this.requests[index];
    this.system.run(kernel, source, requests);
    if (requests.bound === 0) return;
    this.system.executor.accumulate(requests);
    requestBirths(children[entry]!, requests);
  }
}
