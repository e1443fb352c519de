import { describe, expect, it } from 'vitest';
import { partsAt, recordsOf } from '../../support/records';
import { backends, burstOf, drawnBy, expectClose, single, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const at = (x: number) => ({ locate: ({ values }) => (values[0] = x) });
const drifting = single({ startSpeed: 0.2, simulationSpace: 'world' }, { transform: { rotation: [0, 90, 0] } });

describe.each(backends)('far from the origin, on the %s', (backend) => {
  it.each(backend === 'gpu' ? [1e5] : [1e4, 1e5])('a particle drifts 2 m in 10 s at %i m', async (far) => {
    const byNode = play(backend, drifting, {}, at(far));
    const byTransform = play(backend, { ...drifting, transform: { position: [far, 0, 0], rotation: [0, 90, 0] } });
    const byEmit = play(backend, { ...drifting, emission: { enabled: false } });
    byEmit.emit(0, { position: [far, 0, 0] }, 1);
    for (const player of [byNode, byTransform, byEmit]) {
      player.advance(10);
      expectClose((await player.particles())[0].position, [far + 2, 0, 0], 1e-3);
      expectClose((await drawnBy(player))[0].center, [far + 2, 0, 0], 0.01);
    }
  });

  it('noise, colliders, sub-emitters and events are as they are near it', async () => {
    const system = {
      main: { simulationSpace: 'world', startSpeed: 1, startSize: 0.01 },
      emission: burstOf(3),
      noise: { strength: 0.3 },
      collision: { type: 'world', sendCollisionMessages: true, lifetimeLoss: 1 },
      subEmitters: { subEmitters: [{ type: 'collision', emitter: 'Chip' }] },
      children: [{ name: 'Chip', ...single({ startSpeed: -0.1 }) }],
    };
    async function placesAt(x: number) {
      const world = { colliders: [{ shape: 'box' as const, position: [x, 0, 1] as const, size: [9, 9, 1] as const }] };
      const player = play(backend, system, {}, { ...at(x), world });
      const hits: (readonly number[])[] = [];
      player.listenToEvents(0, ({ events }) => hits.push(...events.map(({ position }) => position)));
      const chips = await player.run(60).particles(1);
      await expect.poll(() => [hits.length, chips.length]).toEqual([3, 3]);
      return [...hits, ...chips.map(({ position }) => position)].flatMap(([far, y, z]) => [far - x, y, z]);
    }
    // The noise repeats after 819.2 m.
    expectClose(await placesAt(125 * 819.2), await placesAt(0), 1e-4);
  });

  it('particles and trails stay where they were left as the emitter flies on', async () => {
    let x = 0;
    const system = { ...single({ startSpeed: 1, simulationSpace: 'world', loop: true }), trails: {} };
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) });
    for (let i = 0; i < 60; i++) player.advance(((x = 7 * i), 1 / 60));
    expect(player.systems[0].origin[0]).toBeGreaterThan(300);
    expectClose((await player.particles())[0].position, [0, 0, 1], 1e-4);
    const { layout, words } = await recordsOf(player, 0, true);
    const across = Array.from(
      { length: words.length / layout.words },
      (_, i) => partsAt(layout, words, i * layout.words).place[0],
    );
    expectClose(across, Array(6).fill(0), 1e-4);
  });
});
