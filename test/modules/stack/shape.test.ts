import { describe, expect, it } from 'vitest';
import { backends, expectClose, mean, share, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const count = 10_000;
const degrees = Math.PI / 180;

type Point = Record<'x' | 'y' | 'z' | 'r' | 'dx' | 'dy' | 'dz', number>;

describe.each(backends)('Shape on the %s', (backend) => {
  async function sample(shape?: object): Promise<Point[]> {
    const player = play(backend, { main: { startSpeed: 1, maxParticles: count }, shape });
    player.emit(0, {}, count);
    const particles = await player.particles();
    expect(particles).toHaveLength(count);
    return particles.map(({ position: [x, y, z], velocity: [dx, dy, dz] }) => ({
      x,
      y,
      z,
      r: Math.hypot(x, y),
      dx,
      dy,
      dz,
    }));
  }
  const expectZero = (points: Point[], errors: (point: Point) => number[]) =>
    expect(Math.max(...points.flatMap(errors).map(Math.abs))).toBeLessThan(1e-4);
  const expectShare = (points: Point[], test: (point: Point) => boolean, expected: number) =>
    expectClose([share(points, test)], [expected], 0.015);
  const expectEven = (values: number[], min: number, max: number) =>
    expectClose(
      [Math.min(...values), mean(values), Math.max(...values)],
      [min, (min + max) / 2, max],
      (max - min) / 100,
    );

  it('is the origin and +Z when off', async () => {
    expectZero(await sample(), ({ x, y, z, dx, dy, dz }) => [x, y, z, dx, dy, dz - 1]);
  });

  it('makes a thick shell of a sphere, heading outward', async () => {
    const points = await sample({ shapeType: 'sphere', radius: 2, radiusThickness: 0.5 });
    const reach = ({ r, z }: Point) => Math.hypot(r, z);
    expectZero(points, (p) => [p.x / reach(p) - p.dx, p.y / reach(p) - p.dy, p.z / reach(p) - p.dz]);
    expectEven(
      points.map((point) => reach(point) ** 3),
      1,
      8,
    );
    expectEven(
      points.map(({ dz }) => dz),
      -1,
      1,
    );
  });

  it('keeps a hemisphere on the +Z side', async () => {
    const points = await sample({ shapeType: 'hemisphere', radiusThickness: 0 });
    expectZero(points, ({ r, z }) => [Math.hypot(r, z) - 1]);
    expectEven(
      points.map(({ z }) => z),
      0,
      1,
    );
  });

  it('tilts a cone more with distance from the axis', async () => {
    const points = await sample({ shapeType: 'cone', radius: 2, angle: 30 });
    expectZero(points, ({ z, r, dx, dy, dz }) => [z, Math.hypot(dx, dy) / dz - (r / 2) * Math.tan(30 * degrees)]);
    expectShare(points, ({ r }) => r < 1, 1 / 4);
  });

  it('carries a cone volume along each direction', async () => {
    const points = await sample({ shapeType: 'coneVolume', radiusThickness: 0, angle: 45, length: 3 });
    expectZero(points, ({ r, z }) => [r - 1 - z]);
    expectEven(
      points.map(({ z, dz }) => z / dz),
      0,
      3,
    );
  });

  it('limits a circle to its arc, from +X toward +Y', async () => {
    const points = await sample({ shapeType: 'circle', arc: 90, radius: 3, radiusThickness: 0 });
    expectZero(points, ({ x, y, z, dx, dy, dz }) => [x / 3 - dx, y / 3 - dy, z, dz]);
    expectEven(
      points.map(({ x, y }) => Math.atan2(y, x) / degrees),
      0,
      90,
    );
  });

  it('fills the tube of a donut', async () => {
    const points = await sample({ shapeType: 'donut', radius: 2, donutRadius: 0.5 });
    expectEven(
      points.map(({ r, z }) => (r - 2) ** 2 + z ** 2),
      0,
      0.25,
    );
    expectZero(points, ({ r, z, dz }) => [Math.hypot(r - 2, z) * dz - z]);
  });

  it.each([
    ['box', 3],
    ['rectangle', 0],
  ])('sizes a %s by its scale', async (shapeType, depth) => {
    const points = await sample({ shapeType, scale: [2, 4, 6] });
    expectEven(
      points.map(({ x }) => x),
      -1,
      1,
    );
    expectEven(
      points.map(({ y }) => y),
      -2,
      2,
    );
    expectEven(
      points.map(({ z }) => z),
      -depth,
      depth,
    );
    expectShare(points, ({ x, y }) => x > 0 && y > 0, 1 / 4);
    expectZero(points, ({ dz }) => [dz - 1]);
  });

  it('emits from a box of no depth along +Z all the same', async () => {
    expectZero(await sample({ shapeType: 'box', scale: [2, 2, 0] }), ({ z, dz }) => [z, dz - 1]);
  });

  it('scales an edge, turns it about Z then X then Y, and then moves it', async () => {
    // About Z, X goes to Y and Y to −X; about X, Y goes to Z; about Y, Z goes to X and −X to Z.
    const points = await sample({
      shapeType: 'singleSidedEdge',
      scale: [2, 1, 1],
      rotation: [90, 90, 90],
      position: [10, 20, 30],
    });
    expectEven(
      points.map(({ x }) => x),
      8,
      12,
    );
    expectZero(points, ({ y, z, dx, dy, dz }) => [y - 20, z - 30, dx, dy, dz - 1]);
  });
});
