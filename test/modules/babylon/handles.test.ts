import { Animation } from '@babylonjs/core/Animations/animation.js';
import '@babylonjs/core/Animations/animatable.js';
import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Quaternion, Vector2, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import fc from 'fast-check';
import { describe, expect, expectTypeOf, it, vi } from 'vitest';
import type { EffectInstance, SystemHandle, Vector3 as Triple } from '../../../modules';
import { useGames } from '../../support/game-scene';
import { riggedGltf } from '../../support/models';
import { square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const game = useGames();
const particlesOf = async (instance: EffectInstance) => (await instance.read())[0].particles;
const placeOf = async (instance: EffectInstance) => (await particlesOf(instance))[0].position;

describe('a spawn', () => {
  const bouncing = [
    {
      name: 'Drops',
      main: { loop: false, duration: 0.2, startLifetime: 0.3, gravityModifier: 2, stopAction: 'callback' },
      emission: { rateOverTime: 30, rateOverDistance: 2, bursts: [{ count: 4 }] },
      shape: { shapeType: 'sphere' },
      collision: { type: 'world', sendCollisionMessages: true },
      subEmitters: { subEmitters: [{ type: 'manual', emitter: 'Splash' }] },
    },
    { name: 'Splash', main: { startLifetime: 0.1, loop: false }, emission: burstOf(2) },
  ];

  /** All that a game can hold of one. */
  function partsOf(instance: EffectInstance, holdsRoot: boolean) {
    const [system] = instance.systems;
    const { main, shape } = system;
    const removers = [system.onEvents(() => {}), instance.onFinished(() => {})];
    return { instance, system, main, shape, removers, root: holdsRoot ? instance.root : undefined };
  }
  type Use = ReturnType<typeof partsOf> & { root: TransformNode; other: TransformNode; heard: () => void };

  const uses: Record<string, (use: Use) => unknown> = {
    pause: ({ instance }) => instance.pause(),
    play: ({ instance }) => instance.play(),
    stop: ({ instance }) => instance.stop(),
    clear: ({ instance }) => instance.clear(),
    restart: ({ instance }) => instance.restart(),
    seek: ({ instance }) => instance.seek(0.1),
    skip: ({ instance }) => instance.skip(0.1),
    advance: ({ instance }) => instance.advance(0.03),
    teleport: ({ instance }) => instance.teleport([3, 2, 1]),
    world: ({ instance }) => instance.setWorld({ colliders: [{ position: [0, 0.5, 0] }] }),
    adjust: ({ instance }) => Object.assign(instance, { tint: [1, 0, 0, 1], scale: 2, rate: 3, speed: 2 }),
    tintInPlace: ({ instance }) => ((instance.tint as unknown as number[])[0] = 0),
    hide: ({ instance }) => Object.assign(instance, { visible: false, layerMask: 2, renderingGroupId: 1 }),
    clock: ({ instance }) => Object.assign(instance, { unscaledTime: true, distance: 90 }),
    listen: ({ instance, system, heard }) => [
      instance.onFinished(heard),
      instance.onSystemStopped(heard),
      system.onEvents(heard),
    ],
    unlisten: ({ removers }) => removers.forEach((remove) => remove()),
    emit: ({ system }) => system.emit({ startSize: 3 }, 2),
    trigger: ({ system }) => system.triggerSubEmitter(0),
    write: ({ main, shape }) => ((main.startSpeed = 9), (shape.position = [1, 2, 3])),
    writeAfresh: ({ instance }) => (instance.system('Drops').main.maxParticles = 2),
    move: ({ root }) => (root.position.set(4, 5, 6), root.rotation.set(1, 2, 3), root.scaling.setAll(2)),
    turn: ({ root }) => (root.rotationQuaternion = Quaternion.FromEulerAngles(1, 0, 0)),
    parent: ({ root, other }) => (root.parent = other),
    child: ({ root }) => (new TransformNode('child', root.getScene()).parent = root),
    label: ({ root }) => Object.assign(root, { name: 'mine', id: 'mine', metadata: { mine: true }, state: 'mine' }),
    pivot: ({ root }) => root.setPivotPoint(new Vector3(1, 1, 1)),
    billboard: ({ root }) => Object.assign(root, { billboardMode: 7, infiniteDistance: true }),
    behave: ({ root }) => root.addBehavior({ name: 'mine', attachedNode: null, init() {}, attach() {}, detach() {} }),
    observe: ({ root, heard }) => root.onAfterWorldMatrixUpdateObservable.add(heard),
    freeze: ({ root }) => root.freezeWorldMatrix(Matrix.Translation(7, 7, 7)),
    disable: ({ root }) => root.setEnabled(false),
  };
  const lastUses: typeof uses = {
    ...uses,
    dispose: ({ instance }) => instance.dispose(),
    disposeRoot: ({ root }) => root.dispose(),
  };

  it('is as new, whatever was done to the one before it, and whatever is done to that one since', async () => {
    const { scene, load } = game();
    const prefab = await load(bouncing);
    const other = new TransformNode('other', scene);
    other.position.set(9, 9, 9);

    async function playOut(meddle: () => void) {
      const instance = prefab.spawn({ seed: 5, position: [0, 1, 0] });
      const [hits, finished] = [vi.fn(), vi.fn()];
      instance.systems[0].onEvents(hits);
      instance.onFinished(finished);
      meddle();
      instance.advance(0.1);
      const before = await instance.read();
      instance.setWorld({ colliders: [{ position: [0, 0.5, 0] }] });
      const { root, tint, scale, rate, speed, visible, layerMask, renderingGroupId, unscaledTime, distance } = instance;
      meddle();
      instance.advance(0.15);
      const seen = {
        values: { tint, scale, rate, speed, visible, layerMask, renderingGroupId, unscaledTime, distance },
        node: [{ ...root.serialize(), uniqueId: 0 }, root.getChildren().length, root.behaviors.length],
        fields: { ...instance.systems[0].main, ...instance.systems[0].shape },
        states: [before, await instance.read(), instance.time, instance.radius],
      };
      instance.advance(1);
      await instance.whenReady();
      return { ...seen, hits: hits.mock.calls, finished: finished.mock.calls, spent: instance.spent };
    }
    const fresh = await playOut(() => {});
    expect([fresh.hits.length > 0, fresh.finished.length, fresh.spent]).toEqual([true, 1, true]);

    const namesOf = (all: object) => fc.array(fc.constantFrom(...Object.keys(all)), { maxLength: 12, size: 'max' });
    const property = fc.asyncProperty(namesOf(uses), namesOf(lastUses), fc.boolean(), async (early, late, holds) => {
      const parts = partsOf(prefab.spawn({ parent: other, scale: 3, unscaledTime: true }), holds);
      const { instance } = parts;
      const heard = vi.fn();
      const use = Object.defineProperty({ ...parts, other, heard }, 'root', { get: () => parts.root ?? instance.root });
      for (const name of early) uses[name](use as Use);
      instance.stop();
      instance.advance(1);
      await instance.read();
      expect([instance.spent, instance.playing, instance.alive, prefab.pooled]).toEqual([true, false, 0, 1]);
      heard.mockClear();
      expect(await playOut(() => late.forEach((name) => lastUses[name](use as Use)))).toEqual(fresh);
      if (!late.includes('observe')) expect(heard).not.toHaveBeenCalled();
      expect(prefab.pooled).toBe(1);
    });
    await fc.assert(property, { numRuns: 150 });
  });

  it('keeps its last values when it is spent, and leaves no node behind', async () => {
    const { scene, load } = game();
    const instance = (await load(bouncing)).spawn({ scale: 2, layerMask: 4 });
    const { root } = instance;
    const child = Object.assign(new TransformNode('child', scene), { parent: root });
    instance.system('Drops').main.startSpeed = 9;
    instance.advance(1);
    instance.scale = instance.system('Drops').main.startSpeed = 1;
    expect([instance.scale, instance.layerMask, instance.system('Drops').main.startSpeed]).toEqual([2, 4, 9]);
    expect([instance.root === root, root.isDisposed(), child.isDisposed()]).toEqual([true, true, true]);
    expect([scene.transformNodes, instance.time > 0.3, await instance.read()]).toEqual([[], true, []]);
  });
});

describe('a parent that is disposed of', () => {
  const stream = square({ main: { loop: true, startLifetime: 0.1 }, emission: { rateOverTime: 60 } });

  it.each([
    ['cpu', 'nothing', false],
    ['cpu', 'root', false],
    ['cpu', 'root', true],
    ['cpu', 'nothing', true],
    ['gpu', 'root', false],
  ] as const)('lets a %s spawn play out in place (holding %s, keeping children: %s)', async (backend, held, keeps) => {
    const { scene, load, frame } = game(backend);
    const prefab = await load(stream);
    const parent = new Mesh('parent', scene);
    parent.position.set(2, 0, 0);
    const instance = prefab.spawn({ parent, position: [0, 2, 0] });
    const root = held === 'root' ? instance.root : undefined;
    instance.onFinished(() => instance.play());
    await frame(3);
    parent.dispose(keeps);
    root?.position.set(-2, 0, 0);
    const shown = await frame(2);
    expect([shown.at(48, 16), shown.lit, instance.spent]).toEqual([[255, 255, 255], 256, false]);
    expect([(await frame(9)).lit, instance.spent, prefab.pooled]).toEqual([0, true, 1]);
    expect(scene.transformNodes).toEqual([]);
    prefab.spawn({ position: [-2, 0, 0] });
    expect((await frame(12)).at(16, 32)).toEqual([255, 255, 255]);
  });

  it('returns a spawn that was paused out of sight, spares one that had left, and takes a kept instance along', async () => {
    const { scene, load, frame } = game();
    const prefab = await load({ ...stream, main: { ...stream.main, cullingMode: 'pause' } });
    const [top, parent] = [new TransformNode('top', scene), new TransformNode('parent', scene)];
    parent.parent = top;
    const [hidden, left, kept] = [prefab.spawn({ parent }), prefab.spawn(), prefab.instantiate({ parent })];
    left.root.parent = parent;
    await frame(2);
    hidden.teleport([0, 0, -100]);
    await frame(2);
    left.root.setParent(null);
    top.dispose();
    await frame(9);
    expect([hidden.spent, left.playing, kept.spent, prefab.pooled]).toEqual([true, true, true, 1]);
  });
});

it("gives a dissolve's meshes back when it is spent or orphaned, and then leaves them alone", async () => {
  const { scene, load, frame } = game();
  // Node cannot load Babylon's own, which the model's material would ask for.
  scene.environmentBRDFTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  const edge = square({
    emission: { rateOverTime: 60 },
    main: { startLifetime: 0.1 },
    shape: { shapeType: 'dissolveEdge' },
  });
  const prefab = await load(edge, { meshes: [{ model: 'builtin:box', dissolve: { amount: 0.5 } }] });
  const [parent, box] = [new TransformNode('parent', scene), CreateBox('box', {}, scene)];
  const material = (box.material = new StandardMaterial('paint', scene));
  const instance = prefab.spawn({ parent, scale: 0 });
  instance.advance(0.05);
  instance.scale = 1;
  instance.advance(0.05);
  const places = (await particlesOf(instance)).flatMap(({ position }) => position);
  expect([places.length > 0, places.every((part) => Math.abs(part) < 0.51)]).toEqual([true, true]);
  const mesh = instance.mesh().applyTo(box);
  await instance.whenReady();
  expect(box.material === material).toBe(false);
  parent.dispose();
  expect([box.material === material, instance.spent]).toEqual([true, false]);
  box.setEnabled(false);
  await frame(1, 0.2);
  mesh.applyTo(box).hit([0, 0, 0]).dissolve.amount = 1;
  expect([instance.spent, box.material === material, mesh.parts, instance.mesh().dissolve.amount]).toEqual([
    true,
    true,
    [],
    0.5,
  ]);
  expect(scene.transformNodes).toEqual([]);
});

describe('a bone as parent', () => {
  it.each([false, true])('is followed in the frame in which it is animated (right-handed: %s)', async (isRight) => {
    const { scene, load, frame } = game('cpu', isRight);
    const prefab = await load(square());
    const skeleton = new Skeleton('arm', 'arm', scene);
    const upper = new Bone('upper', skeleton, null, Matrix.RotationZ(Math.PI / 2));
    const hand = new Bone('hand', skeleton, upper, Matrix.Translation(1, 0, 0));
    const body = Object.assign(new Mesh('body', scene), { skeleton });
    body.position.set(2, 0, 0);
    const all = [prefab.spawn({ parent: hand }), prefab.instantiate({ parent: hand }), prefab.spawn()];
    all[1].play();
    all[2].root.parent = hand;
    const reach = new Animation('reach', 'position.x', 1, Animation.ANIMATIONTYPE_FLOAT);
    reach.setKeys([0, 1].map((frame) => ({ frame, value: 1 + 10 * frame })));
    scene.onAfterAnimationsObservable.add(() => (hand.position = hand.position.clone()));
    scene.useConstantAnimationDeltaTime = true;
    scene.beginDirectAnimation(hand, [reach], 0, 1);
    await frame(4);
    const { x } = hand.position;
    expect(x).toBeGreaterThan(1.3);
    for (const instance of all) expectClose(instance.root.getAbsolutePosition().asArray(), [2, x, 0]);
    hand.position = new Vector3(2, 0, 0);
    scene.stopAllAnimations();
    const shown = await frame();
    expect([shown.at(48, 16), shown.lit]).toEqual([[255, 255, 255], 256]);
    body.dispose();
    expect(all[1].spent).toBe(true);
  });

  it('is placed by the mesh that is named, or by one that comes later, and ends its spawns when it goes', async () => {
    const { scene, load, frame } = game();
    const prefab = await load({ main: { startLifetime: 0.05 }, emission: { rateOverTime: 60 } });
    const skeleton = new Skeleton('arm', 'arm', scene);
    const hand = new Bone('hand', skeleton, null, Matrix.Translation(0, 1, 0));
    prefab.spawn({ parent: hand }).dispose();
    const bodies = [-2, 2].map((x) =>
      Object.assign(new Mesh('body', scene), { skeleton, position: new Vector3(x, 0, 0) }),
    );
    const all = [prefab.spawn({ parent: hand }), prefab.spawn(), prefab.spawn()];
    all[1].root.attachToBone(hand, bodies[1]);
    all[2].root.parent = bodies[0];
    all[2].root.attachToBone(hand, bodies[1]).detachFromBone(true);
    await frame(2);
    expect(all.map(({ root }) => root.getAbsolutePosition().asArray())).toEqual([
      [-2, 1, 0],
      [2, 1, 0],
      [-2, 0, 0],
    ]);
    hand.dispose();
    await frame(8);
    expect(all.map(({ spent }) => spent)).toEqual([true, true, false]);
  });

  it('stands where a glTF joint does', async () => {
    const { scene, load } = game();
    const prefab = await load(square());
    const model = await LoadAssetContainerAsync(`data:${riggedGltf()}`, scene, {
      pluginExtension: '.gltf',
      pluginOptions: { gltf: { skipMaterials: true } },
    });
    model.addAllToScene();
    model.meshes[0].position.set(1, 2, 3);
    const bone = model.skeletons[0].bones.at(-1)!;
    const instance = prefab.spawn({ parent: bone, position: [0, 1, 0] });
    model.animationGroups[0].start().goToFrame(model.animationGroups[0].to / 2);
    instance.advance(1 / 60);
    model.skeletons[0].prepare(true);
    const skinned = model.meshes.find(({ skeleton }) => skeleton)!;
    const world = bone.getFinalMatrix().multiply(skinned.computeWorldMatrix(true));
    expectClose(await placeOf(instance), Vector3.TransformCoordinates(Vector3.Up(), world).asArray());
    const { root } = prefab.spawn();
    expectClose(root.attachToBone(bone, skinned).computeWorldMatrix(true).asArray(), world.asArray());
  });
});

it("takes Babylon's vectors and colours wherever it takes arrays", async () => {
  const prefab = await game().load({ emission: { enabled: false } });
  const instance = prefab.spawn({ tint: new Color3(1, 0.5, 0), world: { colliders: [{ size: Vector3.One() }] } });
  expect(instance.tint).toEqual([1, 0.5, 0, 1]);
  instance.tint = new Color4(1, 1, 1, 0.5);
  instance.setWorld({ forceFields: [{ direction: Vector3.Up(), position: new Vector3(1, 2, 3) }] });
  const [system] = instance.systems;
  system.emit({ startColor: { min: Color3.Red(), max: new Color4(1, 0, 0, 1) }, position: Vector3.Up() }, 1);
  const [{ color, position }] = await particlesOf(instance);
  expectClose([...color.slice(0, 3), ...position], [1, 0, 0, 0, 1, 0]);

  const alphas = [{ time: 0, alpha: 1 }];
  system.shape.position = new Vector3(1, 2, 3);
  system.material.tiling = new Vector2(2, 3);
  system.main.startColor = Color3.Blue();
  system.colorOverLifetime.color = { gradient: { colors: [{ time: 0, color: Color3.Green() }], alphas } };
  expect([system.shape.position, system.material.tiling, system.main.startColor, instance.tint]).toEqual([
    [1, 2, 3],
    [2, 3],
    [0, 0, 1, 1],
    [1, 1, 1, 0.5],
  ]);
  expect(system.colorOverLifetime.color).toEqual({ gradient: { colors: [{ time: 0, color: [0, 1, 0] }], alphas } });
  expectTypeOf<SystemHandle['shape']['position']>().toEqualTypeOf<Triple>();
  expect(() => (system.shape.rotation = Quaternion.Identity())).toThrow(/shape\.rotation: expected a list/);
  expect(() => (instance.tint = new Color3(2, 0, 0))).toThrow(/tint\[0\]: must be at most 1/);
});

describe.each(backends)('a scale of 0 on the %s', (backend) => {
  const cases = ['local', 'hierarchy', 'shape'].flatMap((mode) => ['local', 'world'].map((space) => [mode, space]));
  it.each(backend === 'cpu' ? cases : [cases[2]])('leaves no NaN, in %s mode and %s space', async (mode, space) => {
    const { scene, load, frame } = game(backend);
    const moving = { noise: {}, collision: { type: 'world' }, inheritVelocity: {}, externalForces: {}, trails: {} };
    const prefab = await load(
      square({
        main: { scalingMode: mode, simulationSpace: space, gravityModifier: 0.1, startSpeed: 0.1 },
        emission: { rateOverTime: 60 },
        shape: { radius: 0.1 },
        ...(backend === 'cpu' && moving),
      }),
    );
    const parent = new TransformNode('parent', scene);
    parent.scaling.setAll(0);
    const world = { colliders: [{ position: new Vector3(0, -3, 0) }], forceFields: [{ strength: 0.1 }] };
    const all = [prefab.spawn({ scale: 0, world }), prefab.spawn({ world }), prefab.spawn({ parent, world })];
    const resize = (x: number, y: number) => {
      all[0].scale = x;
      for (const { scaling } of [all[1].root, parent]) scaling.set(x, y, y);
    };
    resize(0, 0);
    if (mode === 'hierarchy') expect((await frame(2)).lit).toBe(0);
    for (const [x, y] of [
      [0, 0],
      [1, 1],
      [0, 1],
      [0, 0],
      [1, 1],
    ]) {
      resize(x, y);
      await frame(1, 1 / 30);
      for (const instance of all) {
        const numbers = (await particlesOf(instance)).flatMap((particle) => Object.values(particle).flat());
        expect([numbers.length > 0, numbers.filter(Number.isNaN), instance.radius >= 0]).toEqual([true, [], true]);
      }
    }
    // None has been flung away by a division.
    for (const instance of all)
      for (const { position } of await particlesOf(instance)) expect(Math.hypot(...position)).toBeLessThan(1);
    expect((await frame()).at(32, 32)).toEqual([255, 255, 255]);
  });
});

it("runs on unscaled time while the scene's is slowed or stopped", async () => {
  const { scene, load, frame } = game();
  const prefab = await load(square());
  const all = [prefab.spawn(), prefab.spawn({ unscaledTime: true }), prefab.instantiate({ unscaledTime: true })];
  all[2].play();
  scene.animationTimeScale = 0.5;
  await frame(1, 0.2);
  scene.animationTimeScale = 0;
  all[2].unscaledTime = false;
  await frame(1, 0.2);
  expectClose(
    all.map(({ time }) => time),
    [0.1, 0.4, 0.2],
  );
});
