import { expect, it, vi } from 'vitest';
import { fakeScene } from '../../support/fake-engine';

const system = (main: object) => ({
  main: { loop: false, duration: 0.1, startLifetime: 0.2, startSpeed: 0, ...main },
  emission: { rateOverTime: 0, bursts: [{ count: 3 }] },
});

it('keeps a spawn out of the pool while it waits, and gives the next spawn none of its signals or listeners', async () => {
  const { load, frame } = fakeScene();
  const cues = [{ name: 'boom', after: 'go', data: { shake: 0.5 } }];
  const prefab = await load(system({ startOn: 'go' }), { cues });
  const [first, heard] = [prefab.spawn(), vi.fn()];
  first.onCue(heard);
  frame(60);
  expect([first.spent, first.alive]).toEqual([false, 0]);
  first.signal('go');
  frame(30);
  expect([first.spent, prefab.pooled]).toEqual([true, 1]);
  const second = prefab.spawn();
  first.signal('go');
  frame(3);
  expect(second.alive).toBe(0);
  second.signal('go');
  frame(3);
  expect(second.alive).toBe(3);
  expect(heard.mock.calls).toEqual([[expect.objectContaining({ name: 'boom', data: { shake: 0.5 } })]]);
});

it.each(['alwaysSimulate', 'pauseAndCatchup'])(
  'gives cues in the same frames out of view, with %s',
  async (cullingMode) => {
    const { load, frame } = fakeScene();
    const prefab = await load(
      [system({ loop: true, duration: 1, cullingMode }), system({ startOn: 'go', cullingMode })],
      {
        cues: [
          { name: 'tick', time: 0.75 },
          { name: 'boom', time: 0.5, after: 'go' },
        ],
      },
    );
    let now = 0;
    const instances = [0, 500].map((x) => prefab.spawn({ position: [x, 0, 0] }));
    const heard = instances.map((instance) => {
      const cues: string[] = [];
      instance.onCue(({ name }) => cues.push(`${name}@${now}`));
      return cues;
    });
    for (now = 1; now <= 200; now++) {
      frame();
      if (now === 90) for (const instance of instances) instance.signal('go');
    }
    expect(instances.map(({ culled }) => culled)).toEqual([false, true]);
    expect(heard[0]).toEqual(['tick@46', 'tick@106', 'boom@121', 'tick@166']);
    expect(heard[1]).toEqual(heard[0]);
  },
);

it('has a signal wait its turn behind a prewarm', async () => {
  const { load, frame } = fakeScene();
  const prefab = await load([
    system({ loop: true, prewarm: true, duration: 5, stopOn: 'go' }),
    system({ startOn: 'go' }),
  ]);
  const instance = prefab.spawn();
  instance.signal('go');
  frame(3);
  expect((await instance.read('counts')).map(({ alive }) => alive)).toEqual([0, 3]);
});

it('turns an instance that has disabled itself on again, and lets a cue dispose of it', async () => {
  const { load, frame } = fakeScene();
  const prefab = await load(system({ startOn: 'fire', stopAction: 'disable' }), { cues: [{ after: 'fire' }] });
  const gun = prefab.instantiate();
  gun.signal('fire');
  frame(30);
  expect(gun.root.isEnabled).toBe(false);
  gun.signal('fire');
  expect(gun.root.isEnabled).toBe(true);
  gun.onCue(() => gun.dispose());
  frame(2, 0.1);
  expect(gun.spent).toBe(true);
});
