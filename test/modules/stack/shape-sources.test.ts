import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Backend } from '../../../modules/format/effect';
import { hasShared, sharedFolder } from '../../support/environment';
import { GltfBuilder, libraryOf, riggedGltf, triples, unitTriangle } from '../../support/models';
import { pngOf } from '../../support/pictures';
import { backends, burstOf, effectOf, expectClose, keys, mean, share, useSimulations } from '../../support/simulation';

const { play, device } = useSimulations();
const count = 10_000;

function paintedGltf() {
  const gltf = new GltfBuilder();
  const attributes = {
    POSITION: gltf.add('VEC3', unitTriangle),
    TEXCOORD_0: gltf.add('VEC2', [2, 1, 2, 0, 3, 1]),
    COLOR_0: gltf.add('VEC4', [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0, 1]),
  };
  return gltf.text({ meshes: [{ primitives: [{ attributes }] }] });
}

const assets = libraryOf({
  // Loading mirrors X. Both face +Z: legs of 1 at z = 0, and legs of 3 at z = 5.
  'two.obj': 'v 0 0 0\nv 0 1 0\nv -1 0 0\nv 0 0 5\nv 0 3 5\nv -3 0 5\nf 1 2 3\nf 4 5 6\n',
  'flat.obj': 'v 0 2 0\nv 0 2 0\nv 0 2 0\nf 1 2 3\n',
  'painted.gltf': paintedGltf(),
  'rig.gltf': riggedGltf(),
  'quarters.png': pngOf(2, 2, (x, y) => [x * 255, (1 - y) * 255, 51, x + y === 2 ? 0 : 255]),
  ...(hasShared && { 'mage.glb': readFileSync(join(sharedFolder, 'models/Mage.glb')) }),
});

/** Particles stay where they are born, and their velocity is their direction in nanometres a second. */
async function start(backend: Backend, shape: object, emission?: object) {
  const system = { main: { startSpeed: 1e-9, startLifetime: 100, maxParticles: count }, emission, shape };
  await assets.load(effectOf(system));
  return play(backend, system, {}, { assets });
}

async function pointsOf(player: Awaited<ReturnType<typeof start>>) {
  return (await player.particles()).map(({ position, velocity, color, rotation }) => {
    const [x, y, z] = position;
    return { x, y, z, position, direction: velocity.map((part) => part * 1e9), color, rotation };
  });
}

type Point = Awaited<ReturnType<typeof pointsOf>>[number];

function expectZero(points: Point[], errors: (point: Point) => number[]) {
  expect(points.length).toBeGreaterThan(0);
  expect(Math.max(...points.map((point) => Math.max(...errors(point).map(Math.abs))))).toBeLessThan(1e-4);
}
const expectShare = (points: Point[], test: (point: Point) => boolean, expected: number) =>
  expectClose([share(points, test)], [expected], 0.015);
const minus = (a: readonly number[], b: readonly number[]) => a.map((value, i) => value - b[i]);
const near = (a: number, b: number) => Math.abs(a - b) < 1e-5;

describe.each(backends)('Shape on the %s', (backend) => {
  async function sample(shape: object, births = count) {
    const player = await start(backend, shape);
    player.emit(0, {}, births);
    return pointsOf(player);
  }
  const played = async (shape: object, emission: object, steps: number) =>
    pointsOf((await start(backend, shape, emission)).run(steps));

  describe('hollow boxes', () => {
    const wallsOf = ({ position }: Point) => position.filter((value, axis) => near(Math.abs(value), axis + 1)).length;

    it('covers the faces by area', async () => {
      const points = await sample({ shapeType: 'boxShell', scale: [2, 4, 6] });
      expect(Math.min(...points.map(wallsOf))).toBe(1);
      expectShare(points, ({ x }) => near(x, 1), 24 / 88);
      expectShare(points, ({ z }) => near(z, -3), 8 / 88);
    });

    it('covers the edges by length', async () => {
      const points = await sample({ shapeType: 'boxEdge', scale: [2, 4, 6] });
      expect(Math.min(...points.map(wallsOf))).toBe(2);
      expectShare(points, ({ x, y }) => near(x, 1) && near(y, -2), 6 / 48);
    });

    it('thickens inward', async () => {
      const points = await sample({ shapeType: 'boxShell', scale: [2, 2, 2], boxThickness: [0.5, 0, 0] });
      const depths = points
        .filter(({ y, z }) => !near(Math.max(Math.abs(y), Math.abs(z)), 1))
        .map(({ x }) => Math.abs(x));
      expectClose([Math.min(...depths), mean(depths), Math.max(...depths)], [0.5, 0.75, 1], 0.01);
    });
  });

  describe('sweeps', () => {
    const rim = { shapeType: 'circle', radiusThickness: 0 };
    const expectAngles = (points: Point[], degrees: number[]) =>
      expectClose(
        points.flatMap(({ x, y }) => [x, y]),
        degrees.flatMap((angle) => [Math.cos, Math.sin].map((turn) => turn((angle * Math.PI) / 180))),
        1e-4,
      );

    it('loops by the exact time of each birth, and back for a negative speed', async () => {
      // Births 1/7 s apart fall inside steps.
      const times = [1, 2, 3, 4, 5, 6].map((k) => k / 7);
      const looped = (arcSpeed: number) =>
        played({ ...rim, arcMode: 'loop', arc: 100, arcSpeed }, { rateOverTime: 7 }, 55);
      expectAngles(
        await looped(0.5),
        times.map((time) => (180 * time) % 100),
      );
      expectAngles(
        await looped(-0.5),
        times.map((time) => 100 - ((180 * time) % 100)),
      );
    });

    it('integrates a speed that changes', async () => {
      // It changes just after 1 s of the 5 s loop.
      const arcSpeed = { curve: keys([0, 0.25], [0.201, 0.25], [0.201, -0.125], [1, -0.125]) };
      expectAngles(await played({ ...rim, arcMode: 'loop', arcSpeed }, { rateOverTime: 1 }, 125), [90, 45]);
    });

    it('snaps to the spread, also exactly on a multiple', async () => {
      const points = await played({ ...rim, arcMode: 'loop', arcSpread: 0.2 }, { rateOverTime: 10 }, 68);
      expectAngles(points, [0, 72, 72, 144, 144, 216, 216, 288, 288, 0, 0]);
      const scattered = await sample({ ...rim, arcSpread: 0.25 });
      expectZero(scattered, ({ x, y }) => [x * y]);
      expectShare(scattered, ({ y }) => near(y, -1), 1 / 4);
    });

    it('goes to and fro along an edge', async () => {
      const points = await played(
        { shapeType: 'singleSidedEdge', radius: 2, radiusMode: 'pingPong', radiusSpeed: 2 },
        { rateOverTime: 8 },
        70,
      );
      expectClose(
        points.map(({ x }) => x),
        [-1, 0, 1, 2, 1, 0, -1, -2, -1],
        1e-4,
      );
    });

    it('stays on the rim for an arc of nothing at the highest speed', async () => {
      const points = await played(
        { ...rim, arcMode: 'loop', arc: 0, arcSpeed: 1e6, arcSpread: 1e-30 },
        { rateOverTime: 7 },
        20,
      );
      expectAngles(points, [0, 0]);
    });

    it('spreads a burst round a circle, and from end to end of an open arc', async () => {
      expectAngles(await played({ ...rim, arcMode: 'burstSpread' }, burstOf(4), 1), [0, 90, 180, 270]);
      expectAngles(await played({ ...rim, arcMode: 'burstSpread', arc: 90 }, burstOf(4), 1), [0, 30, 60, 90]);
      expectAngles(await sample({ ...rim, arcMode: 'burstSpread', arc: 90 }, 1), [0]);
    });
  });

  describe('randomizing', () => {
    it('blends toward a random direction', async () => {
      const wholly = await sample({ shapeType: 'box', randomDirectionAmount: 1 });
      expectZero(wholly, ({ direction }) => [Math.hypot(...direction) - 1]);
      expectShare(wholly, ({ direction }) => direction[2] > 0.5, 1 / 4);
      // Halfway, the angle from +Z is halved.
      const partly = await sample({ shapeType: 'box', randomDirectionAmount: 0.5 });
      expectShare(partly, ({ direction }) => direction[2] > Math.SQRT1_2, 1 / 2);
    });

    it('blends toward the direction from the centre', async () => {
      const points = await sample({
        shapeType: 'box',
        scale: [1, 2, 3],
        position: [5, 0, 0],
        sphericalDirectionAmount: 1,
      });
      expectZero(points, ({ x, y, z, direction }) =>
        minus(
          direction.map((part) => part * Math.hypot(x - 5, y, z)),
          [x - 5, y, z],
        ),
      );
    });

    it('jitters each axis by up to the amount, even for a shape of no size', async () => {
      const points = await sample({
        shapeType: 'box',
        scale: [0, 0, 0],
        randomPositionAmount: 2,
        sphericalDirectionAmount: 1,
      });
      expectClose([Math.max(...points.flatMap(({ position }) => position.map(Math.abs)))], [2], 0.01);
      expectShare(points, ({ x, y, z }) => x > 1 && y < 0 && z < 0, 1 / 16);
      expectZero(points, ({ direction }) => minus(direction, [0, 0, 1]));
    });

    it('turns particles to their direction', async () => {
      const points = await sample({ shapeType: 'box', rotation: [30, 60, 0], alignToDirection: true }, 1);
      expectClose(points[0].rotation, [30, 60, 0], 0.01);
    });
  });

  describe('meshes', () => {
    const two = { shapeType: 'mesh', mesh: 'two.obj' };

    it("puts 90% on a triangle of nine times the other's area, evenly", async () => {
      const points = await sample({ ...two, meshShapeType: 'triangle', normalOffset: 0.5 });
      const larger = points.filter(({ z }) => near(z, 5.5));
      expectClose([larger.length / count, share(points, ({ z }) => near(z, 0.5))], [0.9, 0.1], 0.01);
      expectZero(larger, ({ x, y, direction }) => [Math.min(x, y, 3 - x - y, 0), ...minus(direction, [0, 0, 1])]);
      for (const corner of [({ x }: Point) => x > 1.5, ({ y }: Point) => y > 1.5, ({ x, y }: Point) => x + y < 1.5])
        expectShare(larger, corner, 1 / 4);
    });

    it('picks edges by length and vertices equally', async () => {
      const edges = await sample({ ...two, meshShapeType: 'edge' });
      expectZero(edges, ({ x, y, z }) => [x * y * (x + y - (z > 1 ? 3 : 1))]);
      expectShare(edges, ({ x, y, z }) => z > 1 && near(x, 0) && y < 1, 1 / (8 + 4 * Math.SQRT2));
      expectShare(await sample(two), ({ x }) => near(x, 3), 1 / 6);
    });

    it('spreads a burst over the vertices, one each', async () => {
      const points = await sample(
        { shapeType: 'mesh', mesh: 'builtin:capsule', meshSpawnMode: 'burstSpread' },
        assets.model('builtin:capsule')!.rest.positions.length / 3,
      );
      expectClose(
        points.flatMap(({ position }) => position),
        [...assets.model('builtin:capsule')!.rest.positions],
      );
    });

    it('keeps directions square to a stretched and mirrored surface', async () => {
      const scale = [4, -2, 2];
      const points = await sample({ shapeType: 'mesh', mesh: 'builtin:sphere', scale }, 500);
      expectZero(points, ({ position, direction }) => {
        const gradient = position.map((value, axis) => value / scale[axis] ** 2);
        return minus(
          direction,
          gradient.map((part) => part / Math.hypot(...gradient)),
        );
      });
    });

    it('takes another model while it plays, with the same kernels', async () => {
      const player = await start(backend, { shapeType: 'mesh', mesh: 'builtin:box' });
      player.emit(0, {}, 100);
      expectZero(await pointsOf(player), ({ x }) => [Math.abs(x) - 0.5]);
      const compilers = [vi.spyOn(WebAssembly, 'Module'), vi.spyOn(device(), 'createShaderModule')];
      onTestFinished(() => void vi.restoreAllMocks());
      const [system] = player.effect.systems;
      player.update({
        ...player.effect,
        systems: [{ ...system, shape: { ...system.shape, mesh: 'builtin:sphere', normalOffset: 1 } }],
      });
      player.emit(0, {}, 100);
      expectZero((await pointsOf(player)).slice(100), ({ position }) => [Math.hypot(...position) - 1.5]);
      for (const compiler of compilers) expect(compiler).not.toHaveBeenCalled();
    });

    it('tints by vertex colours', async () => {
      const points = await sample({ shapeType: 'mesh', mesh: 'painted.gltf', meshShapeType: 'triangle' }, 500);
      expectZero(points, ({ x, y, color }) => minus(color, [1, 1, 1 - x, 1 - y]));
    });

    it.each([
      ['', 0],
      ['gone.glb', 0],
      ['flat.obj', 2],
    ])('emits along +Z from "%s", which has no surface', async (mesh, height) => {
      const points = await sample({ shapeType: 'mesh', mesh, meshShapeType: 'triangle' }, 7);
      expectZero(points, ({ position, direction }) => minus([...position, ...direction], [0, height, 0, 0, 0, 1]));
    });

    it.each([
      [{ animation: 'Slide' }, [1.2, 2.4, 3.6, 0.8, 2]],
      [{ animation: '', animationSpeed: 1.5, loopAnimation: false }, [1.8, 3.6, 4, 4, 4]],
      [{ animation: 'Slide', animationSpeed: -0.5 }, [3.4, 2.8, 2.2, 1.6, 1]],
      [{ animation: 'Absent' }, [0, 0, 0, 0, 0]],
    ])('follows the animated pose: %o', async (settings, slides) => {
      const player = await start(backend, {
        shapeType: 'skinnedMeshRenderer',
        mesh: 'rig.gltf',
        meshShapeType: 'triangle',
        ...settings,
      });
      for (let i = 0; i < slides.length; i++) player.run(36).emit(0, {}, 1);
      // The top corner moves with the bone, and the bottom two half as far.
      expectClose(
        (await pointsOf(player)).map(({ y, z }) => (2 * z) / (1 + y)),
        slides,
        1e-4,
      );
    });
  });

  describe('textures', () => {
    const textured = { shapeType: 'rectangle', useTexture: true, texture: 'quarters.png' };
    const quarterColor = (right: boolean, top: boolean) => [+right, +top, 0.2, +(top || !right)];

    it('tints by the pixel under each birth, and clips below the threshold', async () => {
      const whole = await sample(textured);
      expectZero(whole, ({ x, y, color }) => minus(color, quarterColor(x >= 0, y >= 0)));
      const clipped = await sample({ ...textured, textureClipThreshold: 1 });
      expect(clipped).toEqual(whole.filter(({ color }) => color[3] > 0));
      expectClose([clipped.length / count], [3 / 4], 0.015);
    });

    it('blends pixels, clips by another channel, and can leave alpha alone', async () => {
      const points = await sample({
        ...textured,
        textureBilinearFiltering: true,
        textureAlphaAffectsParticles: false,
        textureClipChannel: 'red',
        textureClipThreshold: 0.75,
      });
      const ramp = (value: number) => Math.min(Math.max(2 * value + 0.5, 0), 1);
      expectZero(points, ({ x, y, color }) => [Math.min(x - 0.125, 0), ...minus(color, [ramp(x), ramp(y), 0.2, 1])]);
      expectClose([points.length / count], [3 / 8], 0.015);
    });

    it("repeats along a mesh's UVs", async () => {
      const points = await sample(
        { ...textured, shapeType: 'mesh', mesh: 'painted.gltf', meshShapeType: 'triangle', useMeshColors: false },
        500,
      );
      expectZero(points, ({ x, y, color }) => minus(color, quarterColor(x >= 0.5, y >= 0.5)));
    });

    it('neither tints nor clips by an image that is missing', async () => {
      const points = await sample({ ...textured, texture: 'gone.png', textureClipThreshold: 1 }, 3);
      expect(points.map(({ color }) => color)).toEqual(Array(3).fill([1, 1, 1, 1]));
    });
  });
});

it.skipIf(!hasShared)('emits from the walking mage alike on both back ends, and again after a seek', async () => {
  const shape = { shapeType: 'skinnedMeshRenderer', mesh: 'mage.glb', animation: 'Walking_A' };
  const [cpu, gpu] = await Promise.all(backends.map((backend) => start(backend, shape, { rateOverTime: 1200 })));
  const points = await pointsOf(cpu.run(30));
  expect(await pointsOf(gpu.run(30))).toEqual(points);

  const pose = triples(
    assets
      .model('mage.glb')!
      .clips.find(({ name }) => name === 'Walking_A')!
      .poseAt(0.5).positions,
  );
  expectZero(points.slice(-15), ({ position }) => [
    Math.min(...pose.map((vertex) => Math.hypot(...minus(vertex, position)))),
  ]);
  cpu.seek(0.1);
  cpu.seek(0.5);
  expect(await pointsOf(cpu)).toEqual(points);
});
