/** A game spawns each preset as it is, with no edit and no option but its place. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type EffectInstance, loadEffect } from '../../modules';
import { projectFolder } from '../support/environment';
import { expectClose } from '../support/simulation';

const folder = join(projectFolder, 'assets/presets');
const presets = readdirSync(folder).flatMap((name) => /(.*)\.vfx$/.exec(name)?.[1] ?? []);

/** These play until the game stops them. Any other is a one-shot. */
const lasting = [
  ...['blade-trail', 'campfire', 'fireball', 'fireworks', 'laser', 'magic-aura', 'portal', 'shield'],
  ...['downpour', 'galaxy', 'ground-fog', 'rain', 'snow', 'swarm'],
];
/** Each has one stand-in, which the game swaps for a mesh of any size. */
const dissolves = ['burn', 'drain', 'teleport'];
const place = [20, 3, -10] as const;

async function spawn(preset: string, fps = 10) {
  const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 1000 / fps });
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(20, 5, -20), scene);
  const prefab = await loadEffect(join(folder, `${preset}.vfx`), scene, { backend: 'cpu' });
  const instance = prefab.spawn({ position: place });
  // Some have a million particles, and fewer start and end alike.
  for (const { main } of instance.systems) main.maxParticles = Math.min(main.maxParticles, 20_000);
  await instance.whenReady();
  let isFinished = false;
  instance.onFinished(() => (isFinished = true));
  /** Says whether it has finished. */
  const run = (seconds: number) => {
    for (let frame = 0; frame < Math.round(seconds * fps) && !isFinished; frame++) scene.render();
    return isFinished;
  };
  return { scene, prefab, instance, run };
}

async function particlesOf(instance: EffectInstance, ...names: string[]) {
  const systems = (await instance.read()).filter(({ name }) => names.length === 0 || names.includes(name));
  return systems.flatMap(({ particles }) => particles);
}

const namesAlive = async (instance: EffectInstance) =>
  (await instance.read()).flatMap(({ name, alive }) => (alive > 0 ? name : []));

describe.each(presets)('%s', (preset) => {
  it('starts where it is spawned, with bounds to cull it by and no model to delete', async () => {
    const { prefab, instance, run } = await spawn(preset, 20);
    expect(prefab.effect.meshes).toHaveLength(dissolves.includes(preset) ? 1 : 0);
    run(0.1);
    expect(Number.isFinite(instance.radius) || dissolves.includes(preset)).toBe(true);
    const particles = await particlesOf(instance);
    for (const axis of [0, 1, 2]) {
      const offsets = particles.map(({ position }) => position[axis] - place[axis]).toSorted((a, b) => a - b);
      expect(offsets[0], `axis ${axis}`).toBeLessThan(0.3);
      expect(offsets.at(-1), `axis ${axis}`).toBeGreaterThan(-0.3);
    }
  });

  it(lasting.includes(preset) ? 'plays until it is stopped, and then ends' : 'ends by itself', async () => {
    const { instance, run } = await spawn(preset);
    expect(run(7)).toBe(!lasting.includes(preset));
    if (!lasting.includes(preset)) return;
    expect(instance.alive).toBeGreaterThan(0);
    instance.stop();
    expect(run(11)).toBe(true);
  });
});

it('the fireball flies with the game, and bursts where it is told of its impact', async () => {
  const { instance, run } = await spawn('fireball');
  for (let frame = 0; frame < 30; frame++) {
    instance.root.position.z += 1;
    run(0.1);
  }
  const flight = ['Core', 'Flames', 'Tongues', 'Ribbon', 'Embers', 'Wake'];
  expect(await namesAlive(instance)).toEqual(flight);
  const cues: string[] = [];
  instance.onCue(({ name }) => cues.push(name));
  instance.signal('impact');
  run(0.1);
  const burst = instance.systems.map(({ name }) => name).filter((name) => !flight.includes(name));
  expect(await namesAlive(instance)).toEqual(expect.arrayContaining(burst));
  expectClose((await particlesOf(instance, 'Flash'))[0].position, [20, 3, 20], 0.01);
  expect([run(3.2), cues]).toEqual([true, ['boom']]);
});

it.each([30, 144])('the shield shows only the hits of the game, each at its point, at %i fps', async (fps) => {
  const { instance, run } = await spawn('shield', fps);
  run(1.5);
  expect(await namesAlive(instance)).toEqual(['Shell', 'Cells', 'Seam']);
  // Its middle is 0.1 m under the ground.
  const hits = [
    { point: [22.2, 2.9, -10], rotation: [90, 90, 0] },
    { point: [20, 4.4, -8.5], rotation: [45, 0, 0] },
  ] as const;
  for (const { point, rotation } of hits) {
    instance.set('struck', point);
    instance.signal('hit');
    run(0.1);
    expectClose((await particlesOf(instance, 'Flash')).at(-1)!.position, [...point], 0.01);
    expectClose((await particlesOf(instance, 'Hits')).at(-1)!.rotation, [...rotation], 0.1);
  }
  expect(await particlesOf(instance, 'Hits')).toHaveLength(2);
});

it("the burn flashes at the wound on a game's own mesh", async () => {
  const { scene, instance, run } = await spawn('burn');
  const crate = CreateBox('crate', { size: 1 }, scene);
  crate.position.set(...place);
  const wound = [20.5, 3.2, -10.1] as const;
  instance.mesh().applyTo(crate).hit(wound);
  run(0.3);
  expectClose((await particlesOf(instance, 'Flash'))[0].position, [...wound], 0.25);
});
