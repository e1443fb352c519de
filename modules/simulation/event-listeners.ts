import type { EffectState } from './effect-state';
import { eventStreams } from './event-router';
import type { EventReport } from './results';

type Listener = (report: EventReport) => void;

/** Collisions and triggers are read back only for systems with a listener, and not while seeking. */
export class EventListeners {
  private readonly bySystem: (Listener | undefined)[] = [];

  constructor(
    private readonly state: EffectState,
    private readonly beforeChange: () => void,
  ) {}

  set(systemIndex: number, listener: Listener | undefined): void {
    this.beforeChange();
    const mirrors = listener && this.state.options.rightHanded;
    this.bySystem[systemIndex] = mirrors ? (report) => listener(eventStreams.code.mirrorReport(report)) : listener;
    this.connect(true);
  }

  clear(): void {
    if (this.bySystem.length === 0) return;
    this.bySystem.length = 0;
    this.connect(true);
  }

  connect(isConnected: boolean): void {
    this.state.systems.forEach(({ router }, i) => (router.listener = isConnected ? this.bySystem[i] : undefined));
  }
}
