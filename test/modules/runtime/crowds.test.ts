import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { cameraAt, fakeScene } from '../../support/fake-engine';
import { burstOf, keys, useSimulations } from '../../support/simulation';

const { device } = useSimulations();

/** A looping fountain in the world, with noise, a sweep, trails, and a splash where each drop dies. */
const fountain = (main: object = {}, more: object = {}) => [
  {
    name: 'Drops',
    main: { duration: 1, startLifetime: { min: 0.3, max: 0.6 }, simulationSpace: 'world', ...main },
    emission: { rateOverTime: 25, rateOverDistance: 2, bursts: [{ count: 3 }] },
    shape: { shapeType: 'circle', arcMode: 'loop' },
    noise: { scrollSpeed: 1 },
    trails: {},
    subEmitters: { subEmitters: [{ type: 'death', emitter: 'Splash' }] },
    ...more,
  },
  { name: 'Splash', main: { startLifetime: 0.2, simulationSpace: 'world' }, emission: burstOf(2) },
];

/** Makes each piece of work seem to take this long, so that a slice holds the same number on any machine. */
function slowClock(milliseconds: number) {
  let now = 0;
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => (now += milliseconds));
  onTestFinished(() => spy.mockRestore());
}

it('gives an instance the same particles alone and among a hundred, at any frame rate', async () => {
  async function play(count: number, stepsInFrame: number) {
    const { load, frame } = fakeScene();
    const prefab = await load(fountain());
    const instances = Array.from({ length: count }, (_, i) =>
      prefab.spawn({ seed: count - i, speed: i % 3 ? 0.7 : 1 }),
    );
    for (let step = stepsInFrame; step <= 48; step += stepsInFrame) {
      for (const { root } of instances) root.position = [step / 16, 0, 0];
      frame(1, stepsInFrame / 60);
    }
    return instances.at(-1)!.read();
  }
  const alone = await play(1, 1);
  expect(alone.map(({ alive }) => alive > 5)).toEqual([true, true]);
  expect(await play(100, 1)).toEqual(alone);
  const places = (states: typeof alone) =>
    states.map(({ particles }) =>
      particles.map(({ id, position }) => [id, ...position.map((part) => part.toFixed(4))]),
    );
  expect(places(await play(100, 4))).toEqual(places(alone));
});

describe('a prewarm', () => {
  const call = fc.constantFrom(
    'frame',
    'frame',
    'longFrame',
    'move',
    'emit',
    'write',
    'stop',
    'play',
    'rate',
    'teleport',
  );

  it('is spread over frames, and ends in the state of one that is run at once, whatever the game does meanwhile', async () => {
    const scene = fakeScene();
    const prefab = await scene.load(fountain({ prewarm: true }));
    slowClock(1);
    const property = fc.asyncProperty(fc.array(call, { minLength: 5, maxLength: 40 }), async (calls) => {
      const both = [prefab.instantiate(), prefab.instantiate({ record: true })];
      for (const instance of both) instance.play();
      scene.frame();
      expect(both.map(({ time }) => time)).toEqual([0, 1 / 60]);
      calls.forEach((name, i) => {
        if (name.endsWith('rame')) return scene.frame(1, name === 'frame' ? 1 / 60 : 1 / 20);
        for (const instance of both) {
          if (name === 'move') instance.root.position = [i / 10, 0, 0];
          else if (name === 'emit') instance.system('Drops').emit({ startSize: 2 }, 2);
          else if (name === 'write') instance.system('Drops').main.startSpeed = i;
          else if (name === 'rate') instance.rate = 1 + i / 10;
          else instance[name as 'stop']();
        }
      });
      expect(await both[0].read()).toEqual(await both[1].read());
      expect(both[0].time).toBe(both[1].time);
      for (const instance of both) instance.dispose();
    });
    await fc.assert(property, { numRuns: 25 });
  });

  it('shows nothing until it has caught up, and those in view go first', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load(fountain({ prewarm: true }));
    slowClock(0.5);
    const [unseen, seen] = [prefab.spawn({ position: [1000, 0, 0] }), prefab.spawn()];
    let frames = 1;
    for (; frame()[0].length === 0; frames++);
    expect(frames).toBeGreaterThan(5);
    expect([Math.round(seen.time * 60), unseen.time]).toEqual([frames, 0]);
    await unseen.whenReady();
    expect(Math.round(unseen.time * 60)).toBe(frames);
  });

  it('that is short is whole in the first frame', async () => {
    const { load, frame } = fakeScene();
    const prefab = await load({
      main: { prewarm: true, duration: 0.5, startSpeed: 0 },
      emission: { rateOverTime: 20 },
    });
    slowClock(0.01);
    expect(prefab.spawn().alive).toBe(10);
    prefab.spawn();
    expect(frame()[0][0].places.length).toBe(20);
  });
});

it('keeps an instance that no camera sees in the state of one that is seen', async () => {
  const [away, near] = [fakeScene(), fakeScene()];
  away.cameras[0] = cameraAt(1000);
  const prefabs = await Promise.all([away, near].map(({ load }) => load(fountain())));
  const call = fc.constantFrom('wait', 'wait', 'move', 'write', 'rate', 'look', 'count', 'stop', 'play', 'pause');
  const property = fc.asyncProperty(fc.array(fc.tuple(call, fc.nat(12)), { minLength: 3 }), async (calls) => {
    const both = prefabs.map((prefab) => prefab.instantiate());
    for (const instance of both) instance.play();
    calls.forEach(([name, frames], i) => {
      for (const { frame } of [away, near]) frame(frames + 1);
      expect(both.map(({ culled }) => culled)).toEqual([true, false]);
      if (name === 'count') expect(both[0].alive).toBe(both[1].alive);
      if (name === 'look') {
        away.cameras[0] = cameraAt();
        expect(away.frame()).toEqual(near.frame());
        away.cameras[0] = cameraAt(1000);
      }
      for (const instance of both) {
        if (name === 'move') instance.root.position = [i / 4, 0, 0];
        else if (name === 'write') instance.system('Drops').emission.rateOverTime = 10 * i;
        else if (name === 'rate') instance.rate = 1 + i / 10;
        else if (name === 'stop' || name === 'play' || name === 'pause') instance[name]();
      }
    });
    expect(await both[0].read()).toEqual(await both[1].read());
    for (const instance of both) instance.dispose();
  });
  await fc.assert(property, { numRuns: 30 });
});

describe('writing a field', () => {
  it('keeps bounds that hold every particle, through any run of writes', async () => {
    const { load, frame } = fakeScene();
    const modules = {
      forceOverLifetime: {},
      velocityOverLifetime: {},
      sizeOverLifetime: { size: 1 },
      emission: { rateOverTime: 30 },
    };
    const prefab = await load({ main: { startLifetime: 1, startSpeed: 1 }, ...modules });
    const fields = [
      ['main', 'startSpeed'],
      ['main', 'startLifetime'],
      ['main', 'startSize'],
      ['main', 'gravityModifier'],
      ['main', 'simulationSpeed'],
      ['forceOverLifetime', 'x'],
      ['velocityOverLifetime', 'speedModifier'],
      ['sizeOverLifetime', 'size'],
    ];
    const write = fc.tuple(fc.constantFrom(...fields), fc.constantFrom(0.1, 0.5, 3), fc.integer({ min: 1, max: 10 }));
    let fullest = 0;
    const property = fc.asyncProperty(fc.array(write, { minLength: 4, maxLength: 12 }), async (writes) => {
      const instance = prefab.instantiate();
      instance.play();
      for (const [[module, field], value, frames] of writes) {
        instance.systems[0][module][field] = value;
        frame(frames, 0.1);
        expect(instance.radius).toBeLessThan(Infinity);
        for (const { position, size } of (await instance.read())[0].particles)
          fullest = Math.max(fullest, (Math.hypot(...position) + size[0] / 2) / instance.radius);
        expect(fullest).toBeLessThanOrEqual(1);
      }
      instance.dispose();
    });
    await fc.assert(property, { numRuns: 60 });
    expect(fullest).toBeGreaterThan(0.6);
  });

  it('gives what a file with that value gives, for that instance and that spawn alone', async () => {
    const { load, frame } = fakeScene();
    const curve = { curve: keys([0, 1], [0.3, 4], [1, 0]) };
    const plain = await load(fountain({ loop: false }));
    const [splash, drops] = fountain({ loop: false, startSize: curve, startColor: [1, 0, 0, 1] }).toReversed();
    const saved = await load([drops, { ...splash, emission: burstOf(5) }]);
    const [written, other, wanted] = [plain, plain, saved].map((prefab) => prefab.spawn({ seed: 1 }));
    written.system('Drops').main.startSize = { curve: keys([0, 1], [1, 2]) };
    Object.assign(written.system('Drops').main, { startSize: curve, startColor: [1, 0, 0, 1] });
    written.system('Splash').emission.bursts = wanted.system('Splash').emission.bursts;
    frame(40);
    const unwritten = await other.read();
    expect(await written.read()).toEqual(await wanted.read());
    expect(await written.read()).not.toEqual(unwritten);
    frame(100);
    const again = [plain.spawn({ seed: 1 }), plain.spawn({ seed: 1 })];
    frame(40);
    expect([plain.pooled, ...(await Promise.all(again.map((each) => each.read())))]).toEqual([0, unwritten, unwritten]);
  });
});

it('draws rightly when a listener edits or disposes of an instance that has had its turn in the frame', async () => {
  const { load, frame } = fakeScene();
  const lasting = await load({ name: 'Lasting', main: { startSpeed: 0, loop: false }, emission: burstOf(1) });
  const [edited, disposed] = [1, 2].map((x) => lasting.spawn({ position: [x, 0, 0] }));
  const brief = (await load({ main: { loop: false, duration: 0.05 } })).spawn();
  brief.onFinished(() => {
    edited.systems[0].rotationOverLifetime.enabled = true;
    disposed.dispose();
  });
  expect(frame(2)[0][0].places.length).toBe(2);
  expect([frame(), brief.playing]).toEqual([[[{ name: 'Lasting', places: [[1, 0, 0]] }]], false]);
});

it('has an edit wait for its GPU kernels with no compiling in a frame, and ends with the particles of the CPU', async () => {
  const scenes = [fakeScene(false, device()), fakeScene()];
  const system = { backend: 'gpu', main: { maxParticles: 100 }, emission: { rateOverTime: 120 } };
  const both = await Promise.all(scenes.map(async ({ load }) => (await load(system)).spawn()));
  const compiles = vi.spyOn(device(), 'createComputePipeline');
  onTestFinished(() => compiles.mockRestore());
  scenes.forEach(({ frame }, i) => {
    frame(5);
    both[i].systems[0].forceOverLifetime.enabled = true;
    both[i].systems[0].forceOverLifetime.x = 3;
    frame(5);
  });
  expect(both.map(({ time, systems }) => [systems[0].backend, Math.round(time * 60)])).toEqual([
    ['gpu', 5],
    ['cpu', 10],
  ]);
  await both[0].whenReady();
  expect(compiles).not.toHaveBeenCalled();
  expect(await both[0].read()).toEqual(await both[1].read());
  both[0].dispose();
});

it('returns a spawn to the pool that finishes while it is still behind', async () => {
  const scene = fakeScene();
  const prefab = await scene.load({ main: { prewarm: true, startLifetime: 2 } });
  slowClock(1);
  const instance = prefab.spawn();
  instance.stop();
  instance.clear();
  for (let i = 0; i < 200; i++) scene.frame();
  await expect.poll(() => [instance.spent, prefab.pooled]).toEqual([true, 1]);
});
