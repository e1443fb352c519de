import { expect, it, onTestFinished, vi } from 'vitest';
import { fakeScene } from '../../support/fake-engine';
import { requestAdapter } from '../../support/node-gpu';
import { burstOf, useSimulations } from '../../support/simulation';
import { leaveOutOfQuickTier } from '../../support/tier';

const { device } = useSimulations();

const systems = (backend: string) => [
  {
    name: 'Smoke',
    backend,
    main: { startLifetime: { min: 0.4, max: 0.6 } },
    emission: { rateOverTime: 40 },
    shape: {},
  },
  {
    name: 'Flash',
    main: { loop: false, duration: 0.1, startLifetime: 0.1, stopAction: 'callback' },
    emission: burstOf(3),
  },
];

it('replays what played on a lost device to the very particles that the CPU has', async () => {
  leaveOutOfQuickTier();
  const doomed = await (await requestAdapter()).adapter.requestDevice();
  const scene = fakeScene(false, doomed);
  const prefabs = [await scene.load(systems('cpu')), await scene.load(systems('gpu'))];
  const stopped = vi.fn();
  const sides = prefabs.map((prefab) => {
    const all = {
      looping: prefab.spawn(),
      stopped: prefab.spawn(),
      paused: prefab.spawn(),
      unplayed: prefab.instantiate(),
    };
    const recorded = prefab.instantiate({ record: true });
    recorded.play();
    all.looping.onSystemStopped(stopped);
    all.looping.system('Smoke').main.startSpeed = 2;
    onTestFinished(() => prefab.dispose());
    return { ...all, recorded };
  });
  await Promise.all(prefabs.map((prefab) => prefab.preload(1)));
  const everyParticle = async (side: (typeof sides)[0]) =>
    (await Promise.all(Object.values(side).map((each) => each.read()))).map((all) =>
      all.map(({ particles }) => particles),
    );
  async function expectAlike() {
    const [cpu, gpu] = [await everyParticle(sides[0]), await everyParticle(sides[1])];
    expect(gpu).toEqual(cpu);
    return cpu.map(([smoke]) => smoke?.length > 0);
  }

  scene.frame(4, 0.25);
  for (const { stopped, paused, recorded } of sides) {
    stopped.stop();
    paused.pause();
    recorded.system('Smoke').emit({ startLifetime: 9 }, 2);
  }
  scene.frame(1, 0.11);
  doomed.destroy();
  await doomed.lost;
  Object.assign(scene.effects.adapter, { device: device() });
  for (const instance of scene.effects.instances) instance.recover();
  scene.frame(1, 0.03);
  expect(await expectAlike()).toEqual([true, true, true, false, true]);

  for (const [i, side] of sides.entries()) {
    side.unplayed.play();
    Object.assign(side, { fromPool: prefabs[i].spawn({ seed: 3 }) });
  }
  scene.frame(2, 0.25);
  await expect.poll(() => sides[1].stopped.spent).toBe(true);
  expect(await expectAlike()).toEqual([true, false, true, true, true, true]);
  expect([sides[1].looping.system('Smoke').backend, stopped.mock.calls.length]).toEqual(['gpu', 2]);
});
