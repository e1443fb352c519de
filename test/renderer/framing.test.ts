import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { survey } from '../../renderer/viewport/preview/survey';
import { fitView } from '../../renderer/viewport/stage/fit-view';
import { burstOf, effectOf } from '../support/simulation';

const ball = (x: number, y: number, z: number, side = 0.2) =>
  ({ position: [x, y, z], size: [side, side, side] }) as const;
const lens = { view: Matrix.Identity(), slopes: [1, 0.5], near: 0.1 } as const;

it('fills 88% of the view one way and no more the other, from any heading', () => {
  const coordinate = fc.integer({ min: -50, max: 50 });
  const place = fc.tuple(coordinate, coordinate, coordinate);
  fc.assert(
    fc.property(fc.array(place, { minLength: 1 }), coordinate, coordinate, (places, yaw, pitch) => {
      const view = Matrix.RotationYawPitchRoll(yaw, pitch, 0);
      const particles = places.map((at) => ball(...at, 2));
      const { target, distance } = fitView([{ particles, strayShare: 0 }], { ...lens, view });
      const shares = places.flatMap((at) => {
        const { x, y, z } = Vector3.TransformNormal(Vector3.FromArray(at).subtract(target), view);
        return [x, y].map((side, axis) => (Math.abs(side) + 1) / (z + distance) / lens.slopes[axis]);
      });
      expect(Math.min(...shares)).toBeGreaterThan(0);
      expect(Math.max(...shares)).toBeCloseTo(0.88, 3);
    }),
    { seed: 1 },
  );
});

it('leaves out the strays of a crowd, but not a system of one particle', () => {
  const sparks = [...Array.from({ length: 99 }, () => ball(0, 0, 0)), ball(0, 80, 0)];
  const crowds = [sparks, [ball(0, 4, 0)]].map((particles) => ({ particles, strayShare: 0.03 }));
  const { target, distance } = fitView(crowds, lens);
  expect([target.y, distance]).toEqual([expect.closeTo(2), expect.closeTo(2.1 / 0.44)]);
});

it('finds a selected flash that lives between the moments surveyed', async () => {
  const flash = {
    transform: { position: [0, 3, 0] },
    main: { startDelay: 0.2, startLifetime: 0.08, startSpeed: 0 },
    emission: burstOf(1),
  };
  const seen = await survey(effectOf([{}, flash]), {} as never, 1);
  expect(seen.map((particles) => particles.map(({ position }) => position))).toEqual([[[0, 3, 0]]]);
});

it('takes a mark on the ground as flat', async () => {
  const mark = {
    main: { startSpeed: 0, startSize: 6 },
    emission: burstOf(1),
    renderer: { renderMode: 'horizontalBillboard' },
  };
  const [particles] = await survey(effectOf([mark]), {} as never, 'effect');
  const { target, distance } = fitView([{ particles, strayShare: 0 }], { ...lens, slopes: [2, 0.5] });
  // From the side, only its near edge holds the camera back.
  expect([target.length(), distance]).toEqual([0, expect.closeTo(3.05 + lens.near)]);
});
