import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { requestAdapter } from './node-gpu';
import { handlesOf as handlesFor } from '../../modules/runtime/instance/system-handle';
import type { Backend } from '../../modules/format/effect';
import { effectFromJson } from '../../modules/format/read';
import { EffectSimulation, type SimulationOptions } from '../../modules/simulation/effect-simulation';
import { partsAt, recordsOf } from './records';
import { isQuick, leaveOutOfQuickTier } from './tier';
import { loadAllCode } from '../../modules/simulation/needed-code';

await loadAllCode();

export const backends: Backend[] = ['cpu', 'gpu'];

export function effectOf(systems: object | object[], top: object = {}) {
  return effectFromJson({ format: 'kunai-vfx', version: 1, ...top, systems: [systems].flat() });
}

/** Emission of one burst at time 0 and nothing else. */
export function burstOf(count: number) {
  return { rateOverTime: 0, bursts: [{ count }] };
}

export function keys(...points: [number, number][]) {
  return points.map(([time, value]) => ({ time, value }));
}

export function expectClose(actual: readonly number[], expected: readonly number[], tolerance = 1e-5) {
  const close =
    actual.length === expected.length && actual.every((value, i) => Math.abs(value - expected[i]) <= tolerance);
  expect(close, `[${actual}] is within ${tolerance} of [${expected}]`).toBe(true);
}

export const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const share = <T>(items: readonly T[], test: (item: T) => boolean) => items.filter(test).length / items.length;

/** With shorthands for what tests ask of its parts. */
export class Player extends EffectSimulation {
  get radius() {
    return this.bounds.radius;
  }
  get pose() {
    return this.bounds.pose;
  }
  get forecast() {
    return this.bounds.forecast;
  }
  set onFinished(listener: typeof this.finish.onFinished) {
    this.finish.onFinished = listener;
  }
  set onSystemStopped(listener: typeof this.finish.onSystemStopped) {
    this.finish.onSystemStopped = listener;
  }
  adjust = this.adjuster.set.bind(this.adjuster);
  listenToEvents = this.listeners.set.bind(this.listeners);
  run(steps: number) {
    for (let i = 0; i < steps; i++) this.advance(this.effect.step);
    return this;
  }
  async state(index = 0) {
    return (await this.read())[index];
  }
  async particles(index = 0) {
    return (await this.state(index)).particles;
  }
}

/** Gives a test file a device with default limits, as a game has, and fails any test in which it reports an error. */
export function useSimulations() {
  let device: GPUDevice;
  const players: Player[] = [];
  if (!isQuick) {
    beforeAll(async () => {
      device = await (await requestAdapter()).adapter.requestDevice();
      device.pushErrorScope('validation');
    });
    afterEach(async () => {
      const error = await device.popErrorScope();
      device.pushErrorScope('validation');
      expect(error?.message).toBeUndefined();
    });
    afterAll(() => device.destroy());
  }
  // Hooks run in reverse, so an error in disposing is seen too.
  afterEach(() => players.splice(0).forEach((player) => player.dispose()));

  function create(backend: Backend, systems: object | object[], top: object = {}, options: SimulationOptions = {}) {
    if (backend !== 'cpu') leaveOutOfQuickTier();
    const player = new Player(effectOf(systems, top), { backend, device, ...options });
    players.push(player);
    expect(player.notices).toEqual([]);
    return player;
  }
  function play(...args: Parameters<typeof create>) {
    const player = create(...args);
    player.play();
    return player;
  }
  return { create, play, device: () => (leaveOutOfQuickTier(), device) };
}

/** Each particle's draw record, by the names of its parts. */
export async function drawnBy(player: EffectSimulation, index = 0) {
  const { layout, words } = await recordsOf(player, index);
  return Array.from({ length: words.length / layout.words }, (_, i) => partsAt(layout, words, i * layout.words));
}

/** One particle, born at time 0, that lives for 100 s. */
export const single = (main: object = {}, modules: object = {}) => ({
  main: { loop: false, startLifetime: 100, startSpeed: 0, ...main },
  emission: burstOf(1),
  ...modules,
});

/** The handles that a game would have of its systems. */
export const handlesOf = (simulation: EffectSimulation) =>
  handlesFor({
    simulation,
    get plan() {
      return simulation.plan;
    },
    isListening: true,
  });
