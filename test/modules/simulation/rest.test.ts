import { describe, expect, it } from 'vitest';
import { backends, burstOf, keys, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

describe.each(backends)('a system that has emptied on the %s', (backend) => {
  it('keeps its clock, its sweep and its noise, as one that still holds a particle does', async () => {
    const rising = { curve: keys([0, 0.2], [1, 3]) };
    async function emitLate(firstLifetime: number) {
      const shape = { shapeType: 'circle', arcMode: 'loop', arcSpeed: rising };
      const main = { duration: 4, loop: false, startSize: rising };
      const player = play(backend, { main, shape, noise: { scrollSpeed: rising } });
      player.emit(0, { startLifetime: firstLifetime }, 1);
      // Reading tells the host that the GPU's is empty.
      await player.run(5).read();
      const [{ isResting }] = player.run(170).systems;
      player.stop();
      player.run(20).emit(0, {}, 1);
      return { isResting, particle: (await player.run(10).particles()).at(-1) };
    }
    const [rested, busy] = [await emitLate(0.02), await emitLate(100)];
    expect([rested.isResting, busy.isResting, rested.particle?.id]).toEqual([true, false, 1]);
    expect(rested.particle).toEqual(busy.particle);
  });

  it('finishes in the step in which its duration ends, and plays again', async () => {
    const player = play(backend, { main: { duration: 3, loop: false, startLifetime: 0.05 }, emission: burstOf(2) });
    await player.run(10).read();
    expect([player.run(169).playing, player.run(1).playing]).toEqual([true, false]);
    player.play();
    expect((await player.run(1).state()).alive).toBe(2);
  });
});
