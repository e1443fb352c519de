/** A system with Play On Awake off waits for a script's `Play()`. In Kunai it waits for a signal. */
import type { Say } from '../../../base/report';
import { signalFields, type TimedSignal } from '../../../format/signal-fields';
import { numberAt } from '../format/raw';
import { subEmittersOf } from './cut-out';
import { componentOf, type GameObject, has, type Hierarchy } from './hierarchy';

const awake = 'awake';
const asOne = 'for the whole effect. It starts when a game spawns or plays it, and waits after `instantiate`.';

export class StartSignals {
  /** For the effect's list. */
  readonly signals: TimedSignal[] = [];
  private readonly starts = new Map<GameObject, string>();
  private readonly waiting: GameObject[] = [];
  /** One `Play()` starts all that there is to see, and so does a game's `spawn`. */
  private readonly waitsAsOne: boolean;

  constructor(hierarchy: Hierarchy) {
    const subEmitters = new Set(hierarchy.all.flatMap((object) => subEmittersOf(object, hierarchy)));
    let showsAtOnce = hierarchy.all.some((object) => has(object, 'MeshRenderer', 'TrailRenderer', 'LineRenderer'));
    // `Play()` starts those below too, as a signal does.
    const visit = (object: GameObject, waitsAbove: boolean): void => {
      const particles = subEmitters.has(object) ? undefined : componentOf(object, 'ParticleSystem');
      const waits = particles ? numberAt(particles, 'playOnAwake', 1) === 0 : waitsAbove;
      showsAtOnce ||= !!particles && !waits;
      if (waits && !waitsAbove) this.waiting.push(object);
      if (waitsAbove && !waits) this.starts.set(object, awake);
      for (const child of object.children) visit(child, waits);
    };
    for (const root of hierarchy.roots) visit(root, false);
    this.waitsAsOne = this.waiting.length === 1 && !showsAtOnce;
    if (this.waitsAsOne) return;
    if (this.starts.size > 0) this.signals.push({ name: awake, time: 0, automatic: true });
    const isSole = this.waiting.length === 1 && !hierarchy.all.some((object) => has(object, 'TrailRenderer'));
    for (const object of this.waiting) this.starts.set(object, this.add(isSole ? 'play' : `play ${object.name}`));
  }

  /** A signal that the editor and the commands send at once, and that a game sends itself. Returns its name. */
  add(wanted: string): string {
    const name = this.signals.length < signalFields.signals.maxLength - 1 ? wanted : 'play';
    if (!this.signals.some((signal) => signal.name === name)) this.signals.push({ name, time: 0, automatic: false });
    return name;
  }

  startOf(object: GameObject, say: Say): string {
    const name = this.starts.get(object) ?? '';
    if (this.waiting.includes(object))
      say('approximated', `Play On Awake is off, ${this.waitsAsOne ? asOne : waitsFor(name)}`);
    return name;
  }
}

export const waitsFor = (signal: string): string =>
  `so in a game it waits for signal(${JSON.stringify(signal)}). The editor sends that at once. Clear Start On to play it with the effect.`;
