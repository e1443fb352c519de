import { describe, expect, it } from 'vitest';
import type { ParticleEvent } from '../../../modules/compiler/reports';
import { backends, burstOf, expectClose, handlesOf, type Player, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

const top = { parameters: [{ name: 'player', type: 'point', default: [0, 1, 5] }] };

const coins = (homing: object = {}, more: object = {}, main: object = {}) => ({
  main: { loop: false, startSpeed: 4, startSize: 0.1, gravityModifier: 1, simulationSpace: 'world', ...main },
  emission: burstOf(20),
  shape: { shapeType: 'sphere' },
  homing: { target: 'player', delay: 0.3, duration: 0.6, ...homing },
  ...more,
});

function listen(player: Player) {
  const heard: (ParticleEvent & { step: number })[] = [];
  player.listenToEvents(0, ({ step, events }) => heard.push(...events.map((event) => ({ ...event, step }))));
  return heard;
}

/** The target runs along X. */
function chase(player: Player, speed: number, seconds: number, fps = 60) {
  const start = player.time;
  for (let frame = 0; frame <= Math.round(seconds * fps); frame++) {
    player.setParameter('player', [speed * (start + frame / fps), 1, 5]);
    player.advance(frame > 0 ? 1 / fps : 0);
  }
  return player;
}

describe.each(backends)('on the %s', (backend) => {
  it.each([
    [0, 60],
    [4, 30],
    [8, 144],
  ])('brings 20 of 20 on time to a target that moves at %i m/s, at %i fps', async (speed, fps) => {
    const player = play(backend, coins(), top);
    const heard = listen(player);
    expect(await chase(player, speed, 1, fps).particles()).toEqual([]);
    await expect.poll(() => heard.length).toBe(20);
    expect(new Set(heard.map(({ id }) => id)).size).toBe(20);
    for (const { type, step, position } of heard) {
      expect([type, step]).toEqual(['arrival', 54]);
      expectClose(position, [speed * 0.9, 1, 5], 1e-4);
    }
  });

  it('lies ease(u) of the way from the free path to the target', async () => {
    const [homing, free] = [true, false].map((enabled) => play(enabled ? backend : 'cpu', coins({ enabled }), top));
    for (const [seconds, share] of [
      [0.3, 0],
      [0.3, 0.25],
      [0.15, 0.5625],
    ]) {
      const [shown, unbent] = await Promise.all([homing, free].map((each) => chase(each, 4, seconds).particles()));
      const target = [4 * homing.time, 1, 5];
      expect(shown).toHaveLength(20);
      shown.forEach(({ position }, i) =>
        expectClose(
          position,
          unbent[i].position.map((part, axis) => part + share * (target[axis] - part)),
          1e-4,
        ),
      );
    }
  });

  it('stays on the target, and fires an arrival sub-emitter once for each', async () => {
    const spark = { name: 'Spark', main: { startSpeed: 0, simulationSpace: 'world' }, emission: burstOf(2) };
    const link = { subEmitters: { subEmitters: [{ type: 'arrival', emitter: 'Spark' }] }, children: [spark] };
    const player = chase(play(backend, coins({ onArrival: 'stay' }, link, { simulationSpace: 'local' }), top), 4, 2);
    const [stayed, sparks] = await player.read();
    expect([stayed.alive, sparks.born]).toEqual([20, 40]);
    for (const { position, velocity } of stayed.particles)
      expectClose([...position, ...velocity], [8, 1, 5, 4, 0, 0], 2e-3);
    for (const { position } of sparks.particles) expectClose(position, [3.6, 1, 5], 1e-4);
  });
});

it('flies to the emitter with no target, and arrives as its life ends but not after', async () => {
  const heard = [0.9, 0.89].map((startLifetime) => {
    const player = play('cpu', coins({ target: '' }, { transform: { position: [1, 2, 3] } }, { startLifetime }));
    const events = listen(player);
    player.run(60);
    return events;
  });
  await expect.poll(() => heard.map(({ length }) => length)).toEqual([20, 0]);
  expectClose(heard[0][0].position, [1, 2, 3]);
});

it('bounces until it sets off, and then no hit takes its life or is reported', async () => {
  const collision = {
    colliders: [{ position: [0, -1.5, 0] }],
    bounce: 0,
    lifetimeLoss: 0.005,
    sendCollisionMessages: true,
  };
  const player = play('cpu', coins({ delay: 1.5, duration: 3 }, { collision }, { startLifetime: 10 }), top);
  const heard = listen(player);
  await player.run(280).read();
  const hits = heard.filter(({ type }) => type === 'collision').map(({ step }) => step);
  expect(hits.length).toBeGreaterThan(20);
  expect(Math.max(...hits)).toBeLessThanOrEqual(90);
  expect(heard.filter(({ type }) => type === 'arrival')).toHaveLength(20);
});

it('takes living particles from where they are when a game turns it on', async () => {
  const player = play('cpu', coins({ enabled: false }), top).run(60);
  const heard = listen(player);
  handlesOf(player)[0].homing.enabled = true;
  await player.run(60).read();
  expect(heard.map(({ step }) => step)).toEqual(Array(20).fill(96));
});

it('stays within its bounds, however far the target goes', async () => {
  const player = play('cpu', coins({ onArrival: 'stay' }, {}, { startLifetime: 1.5 }), top);
  for (let i = 0; i < 14; i++) {
    const particles = await chase(player, 90, 0.1).particles();
    expect(Math.max(...particles.map(({ position }) => Math.hypot(...position)))).toBeLessThan(player.radius);
  }
  expect(player.radius).toBeLessThan(200);
});
