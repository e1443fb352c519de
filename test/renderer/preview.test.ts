import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, describe, expect, it } from 'vitest';
import { defaultsOf } from '../../modules/fields/fields';
import { systemFields } from '../../modules/format/effect';
import { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { EffectDocument } from '../../renderer/document/effect-document';
import { behindText } from '../../renderer/viewport/preview/behind';
import { burstFields, emitParamsOf } from '../../renderer/viewport/preview/burst';
import { type PreviewPath, pathPose } from '../../renderer/viewport/preview/preview-path';
import { Lens } from '../../renderer/viewport/preview/lens';
import { Pacer } from '../../renderer/viewport/preview/pacer';
import { PathFollower } from '../../renderer/viewport/preview/path-follower';
import { replay } from '../../renderer/viewport/preview/replay';
import { Seed } from '../../renderer/viewport/preview/seed';
import { soundRange } from '../../renderer/viewport/preview/timing';
import { Visibility } from '../../renderer/viewport/preview/visibility';
import { effectOf } from '../support/simulation';

const scene = new Scene(new NullEngine({ renderWidth: 400, renderHeight: 200 } as any));
afterAll(() => scene.getEngine().dispose());
const near = (values: readonly number[], digits = 4) => values.map((value) => expect.closeTo(value, digits));

describe('solo and mute', () => {
  const open = () => {
    const document = new EffectDocument(effectOf([{ name: 'A', children: [{ name: 'B' }] }, { name: 'C' }]));
    return { document, visibility: new Visibility(document) };
  };

  it('hide one system and not its children; solo wins; the document is untouched', () => {
    const { document, visibility } = open();
    visibility.toggleMute(['systems', 0]);
    expect([...visibility.hidden]).toEqual([0]);
    visibility.toggleSolo(['systems', 0]);
    expect([...visibility.hidden]).toEqual([1, 2]);
    visibility.toggleSolo(['systems', 0]);
    expect([[...visibility.hidden], document.unsaved, document.canUndo]).toEqual([[0], false, false]);
  });

  it('follow a system through a rename and a move, and go with it or its file', () => {
    const { document, visibility } = open();
    visibility.toggleSolo(['systems', 1]);
    document.setField(['systems', 1, 'name'], systemFields.name, 'D');
    document.commit({ effect: { ...document.effect, systems: document.effect.systems.toReversed() } });
    expect([0, 1].map((i) => visibility.isSoloed(['systems', i]))).toEqual([true, false]);
    document.commit({ effect: { ...document.effect, systems: document.effect.systems.slice(1) } });
    expect([...visibility.hidden]).toEqual([]);
    visibility.toggleMute(['systems', 0]);
    document.load(document.effect);
    expect([...visibility.hidden]).toEqual([]);
  });
});

describe('the preview path', () => {
  const circle: PreviewPath = { path: 'circle', speed: 9, reach: 1, height: 2 };

  function fly(move: (follower: PathFollower) => void) {
    const effect = effectOf({ main: { simulationSpace: 'world', startSpeed: 0 }, emission: { rateOverTime: 60 } });
    const root = new TransformNode('root', scene);
    const locate = (pose) => pose.set(root.position, Quaternion.FromEulerVector(root.rotation), root.scaling);
    const simulation = Object.assign(new EffectSimulation(effect, { record: true, locate }), { root });
    const follower = new PathFollower(simulation, circle, effect.step);
    follower.restart();
    move(follower);
    return simulation.read().then(([{ particles }]) => particles.map(({ position }) => position));
  }

  it('leaves the same particles played in uneven frames, sought, or scrubbed to and fro', async () => {
    const sought = await fly((follower) => follower.seek(1));
    expect(sought.at(-1)).toEqual(near([Math.cos(9), 2, Math.sin(9)]));
    const same = sought.map((position) => near(position));
    expect(await fly((follower) => [0.013, 0.2, 0.007, 0.31, 0.47].forEach((s) => follower.advance(s)))).toEqual(same);
    expect(await fly((follower) => [0.7, 0.2, 1.5, 1].forEach((time) => follower.seek(time)))).toEqual(same);
  });

  it.each(['circle', 'line'] as const)('flies a %s at its speed, with Z forward', (path) => {
    for (const time of [0.1, 0.3]) {
      const [from, to] = [time, time + 1e-6].map((at) => pathPose({ ...circle, path }, at));
      const velocity = to.position.map((value, i) => (value - from.position[i]) / 1e-6);
      expect(velocity).toEqual(near([9 * Math.sin(from.heading), 0, 9 * Math.cos(from.heading)], 3));
    }
  });
});

describe('a click in the scene', () => {
  it('finds the ground under the pointer, and a point in the air above the horizon', () => {
    const lens = new Lens();
    const camera = new ArcRotateCamera('camera', 1, 1.4, 7, new Vector3(0, 1, 0), scene);
    lens.follow(camera, { width: 400, height: 200 }, Matrix.Identity());
    const clip = Vector3.TransformCoordinates(new Vector3(1, 0, 0.5), lens.viewProjection);
    expect(lens.pointAt(200 + 200 * clip.x, 100 - 100 * clip.y).asArray()).toEqual(near([1, 0, 0.5], 2));
    expect(Vector3.Distance(lens.pointAt(200, 0), camera.target)).toBeCloseTo(7 * Math.tan(camera.fov / 2), 2);
  });

  it.each([
    { simulationSpace: 'world' },
    { scalingMode: 'local' },
    { scalingMode: 'hierarchy' },
    { scalingMode: 'shape' },
    { simulationSpace: 'custom', customSimulationSpace: 'Parent' },
  ])('emits there, with its overrides, from a moved child with %o', async (main) => {
    const transform = { position: [1, 2, 3], rotation: [20, 50, 10], scale: [2, 2, 2] };
    const effect = effectOf({ name: 'Parent', transform, children: [{ transform, main }] });
    const settings = { ...defaultsOf(burstFields), setLifetime: true, lifetime: [7, 7] as const };
    const simulation = new EffectSimulation(effect);
    const burst = { systemIndex: 1, settings, place: new Vector3(4, 0, -1) };
    simulation.emit(1, emitParamsOf(burst, effect, Matrix.Identity()), 1);
    const [, { particles }] = await simulation.read();
    expect(particles).toMatchObject([{ position: near([4, 0, -1]), lifetime: expect.closeTo(7) }]);
  });
});

it('tries another seed at each restart only while unlocked, and edits the document only to reroll', () => {
  const document = new EffectDocument(effectOf({}));
  const seed = new Seed(document);
  seed.restarted();
  expect(seed.applyTo(document.effect)).toBe(document.effect);
  seed.toggleLock();
  seed.restarted();
  const tried = seed.applyTo(document.effect).seed;
  seed.restarted();
  expect([tried === 0, seed.value === tried, document.unsaved]).toEqual([false, false, false]);
  seed.reroll();
  seed.documentChanged(false);
  expect([seed.value, document.unsaved]).toEqual([document.effect.seed, true]);
  document.undo();
  expect(seed.value).toBe(0);
});

it('keeps a loop range in order, in the preview, and a step long', () => {
  expect(soundRange({ start: 500, end: -1 }, 0.5)).toEqual({ start: 0, end: 120 });
  expect(soundRange({ start: 2, end: 2 }, 0.5)).toEqual({ start: 2, end: 2.5 });
});

describe('pacing', () => {
  function play(speed: number, millisecondsPerStep: number) {
    let now = 0;
    const pacer = new Pacer(() => now);
    const fed: number[] = [];
    for (let frame = 0; frame < 200; frame++) {
      const began = now;
      pacer.feed(speed, 0.01, (seconds) => (fed.push(seconds), (now += (seconds / 0.01) * millisecondsPerStep)));
      now = Math.max(now, began + 20);
    }
    return { pace: pacer.pace, lastFed: fed.at(-1) };
  }

  it('feeds a share of the time in slow motion, and is not behind', () => {
    expect(play(0.25, 1)).toEqual({ pace: 1, lastFed: 0.005 });
    expect(behindText(1, { CPU: 1 }, 40)).toBeUndefined();
  });

  it('takes one step a frame when steps are too slow, and says how far behind that is', () => {
    const { pace, lastFed } = play(1, 100);
    expect(lastFed).toBe(0.01);
    expect(behindText(pace, { CPU: 100, GPU: 1 }, 10)).toBe(
      'Behind: playing at 10% speed. A step has 10 ms, and takes 100 ms on the CPU.',
    );
  });

  it('gives a long replay up when a newer seek comes', async () => {
    const times: number[] = [];
    const work = { from: 0, to: 100, step: 0.5, seek: (time) => void times.push(time), finishWork: async () => {} };
    await replay({ ...work, isOvertaken: () => true });
    expect(times.at(-1)).toBeLessThan(10);
    await replay({ ...work, isOvertaken: () => false });
    expect(times.at(-1)).toBe(100);
  });
});
