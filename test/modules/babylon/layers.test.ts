/** Each sample is one system in a cell of a grid. All are drawn in one picture, so they share shaders and draws. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ramp } from '../../../modules/fields/values';
import { temporaryFolder } from '../../support/environment';
import { layerImages, nearContact, type Sample, samples } from '../../support/layer-samples';
import { levels, type Picture, routes, square, usePictures } from '../../support/pictures';

const drawIn = usePictures();
const folder = temporaryFolder();

beforeAll(() => {
  for (const [name, bytes] of Object.entries(layerImages)) writeFileSync(join(folder, name), bytes);
});

/** Cells are 3 m and 30 pixels wide. From 500 m, the view is as good as orthographic. */
const pitch = 3;

function drawAll(some: Sample[], job: object, distance = 500): Promise<Picture> {
  const side = Math.ceil(Math.sqrt(some.length));
  const systems = some.flatMap(({ systems }, i) =>
    systems.map(({ transform, ...system }: any, part) => {
      const [x, y, z] = transform?.position ?? [0, 0, 0];
      const position = [
        x + pitch * ((i % side) - (side - 1) / 2),
        y + pitch * ((side - 1) / 2 - Math.floor(i / side)),
        z,
      ];
      return square({
        ...system,
        name: `${i}.${part}`,
        renderer: { maxParticleSize: 1, ...system.renderer },
        transform: { ...transform, position },
      });
    }),
  );
  const fov = (360 / Math.PI) * Math.atan((pitch * side) / 2 / distance);
  const view = { time: 0.5, size: [30 * side, 30 * side], camera: [0, 0, -distance], fov, ...job } as const;
  return drawIn(systems, view, join(folder, 'effect.vfx'));
}

function faultsOf(some: Sample[], picture: Picture): string[] {
  const side = picture.png.width / 30;
  return some.flatMap(({ name, expected, within = 3 }, i) =>
    expected.flatMap(([x, y, ...light]) => {
      const found = picture.at(
        30 * (i % side) + 15 + Math.floor(10 * x),
        30 * Math.floor(i / side) + 15 + Math.floor(-10 * y),
      );
      const wanted = levels(...(light.length === 1 ? [light[0], light[0], light[0]] : light)).map(Math.round);
      const isNear = found.every((level, channel) => Math.abs(level - wanted[channel]) <= within);
      return isNear ? [] : `${name} at ${x}, ${y}: ${found}, and not ${wanted}`;
    }),
  );
}

describe.each(routes)('on $api from the $backend', (route) => {
  it('gives every worked value, with all the materials batched', async () => {
    const picture = await drawAll(samples, route);
    expect([...picture.warnings, ...faultsOf(samples, picture)]).toEqual([]);
  }, 120_000);

  it('gives each alone', async () => {
    const faults = [];
    for (const sample of [nearContact, ...samples.filter(({ isWorked }) => isWorked)])
      faults.push(...faultsOf([sample], await drawAll([sample], route, 10)));
    expect(faults).toEqual([]);
  }, 120_000);
});

it('moves the UVs by the age of a particle, whenever it was born', async () => {
  const material = { texture: 'u.png', wrap: 'clamp', uv: { offsetX: { curve: ramp(-1, 1) } } };
  const bornAt = (time: number): Sample => ({
    name: `born at ${time}`,
    systems: [{ main: { startLifetime: 0.4 }, emission: { rateOverTime: 0, bursts: [{ time, count: 1 }] }, material }],
    expected: [[0.55, 0, 0.275]],
  });
  for (const time of [0, 1.3]) {
    const picture = await drawAll([bornAt(time)], { ...routes[2], time: time + 0.1 });
    expect(faultsOf([bornAt(time)], picture)).toEqual([]);
  }
});
