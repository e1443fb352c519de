import { describe, expect, it } from 'vitest';
import { backends, burstOf, expectClose, keys, share, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('Texture Sheet Animation on the %s', (backend) => {
  const framesAt = async (seconds: number, sheet: object, count = 1) => {
    const system = {
      main: { startLifetime: 2, startSpeed: 3 },
      emission: burstOf(count),
      textureSheetAnimation: { numTilesX: 4, numTilesY: 4, ...sheet },
    };
    const particles = await play(backend, system)
      .run(Math.round(seconds * 60))
      .particles();
    return particles.map(({ frame }) => frame!);
  };

  it.each([
    ['runs at its frames a second', 0.65, { timeMode: 'fps', fps: 10 }, 6.5],
    ['wraps after the last frame', 1.85, { timeMode: 'fps', fps: 10 }, 2.5],
    ['need not be square', 1.85, { timeMode: 'fps', fps: 10, numTilesX: 5, numTilesY: 3 }, 3.5],
    ['wraps a start frame below 0', 0.05, { timeMode: 'fps', fps: 10, startFrame: -0.25 }, 12.5],
    ['runs once over the lifetime', 0.5, {}, 4 * 0.9999],
    ['repeats its curve in each cycle', 1.25, { cycleCount: 2, frameOverTime: { curve: keys([0, 0.5], [1, 0]) } }, 6],
    ['goes by speed', 0.1, { timeMode: 'speed', speedRange: [2, 6] }, 4],
    ['holds the last frame above the speed range', 0.1, { timeMode: 'speed', speedRange: [0, 1] }, 16 * 0.9999],
    [
      'stays in its row',
      0.65,
      { timeMode: 'fps', fps: 10, animation: 'singleRow', rowMode: 'custom', rowIndex: 2 },
      10.5,
    ],
    [
      'has no row below the last',
      0.65,
      { timeMode: 'fps', fps: 10, animation: 'singleRow', rowMode: 'custom', rowIndex: 9 },
      14.5,
    ],
  ])('%s', async (_, seconds, sheet, frame) => {
    expectClose(await framesAt(seconds, sheet), [frame], 1e-4);
  });

  it('gives each particle a row at random', async () => {
    const frames = await framesAt(0.1, { timeMode: 'fps', fps: 10, animation: 'singleRow' }, 1000);
    const shares = [1, 5, 9, 13].map((tile) => share(frames, (frame) => Math.floor(frame) === tile));
    expectClose(shares, [0.25, 0.25, 0.25, 0.25], 0.05);
  });
});

it('gives snapshots no frame while it is off', async () => {
  const system = { emission: burstOf(1), textureSheetAnimation: { enabled: false } };
  expect((await play('cpu', system).run(1).particles())[0]).not.toHaveProperty('frame');
});
