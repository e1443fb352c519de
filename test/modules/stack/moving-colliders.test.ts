import { describe, expect, it } from 'vitest';
import { backends, expectClose, type Player, single, useSimulations } from '../../support/simulation';

const { play } = useSimulations();

/** Gives the game's list at the end of each frame, as a game would. */
function drive(player: Player, seconds: number, listAt: (time: number) => object[], fps = 60, list = 'colliders') {
  player.setWorld({ [list]: listAt(0) });
  player.teleport();
  for (let frame = 1; frame <= Math.round(seconds * fps); frame++) {
    player.setWorld({ [list]: listAt(frame / fps) });
    player.advance(1 / fps);
  }
  return player;
}

const ball = (x: number, y = 0) => ({ shape: 'sphere', position: [x, y, 0] });

describe.each(backends)('a moving collider on the %s', (backend) => {
  /** One structure serves every test. */
  const lying = ({ collision = {}, main = {}, transform = {}, options = {} } = {}) =>
    play(
      backend,
      single(
        { startSize: 0.05, simulationSpace: 'world', ...main },
        { transform, collision: { type: 'world', bounce: 0, ...collision } },
      ),
      {},
      options,
    );
  const only = async (player: Player) => (await player.particles())[0];

  it.each([
    [{ shape: 'sphere' }, 0.525],
    [{ shape: 'box' }, 0.525],
    [{ shape: 'capsule' }, 0.525],
    [{ shape: 'plane', rotation: [0, 0, -90] }, 0.025],
  ])('pushes a particle ahead of %o at any speed, and leaves it where it stops', async (collider, ahead) => {
    for (const speed of [2, 5, 60]) {
      const player = drive(lying(), 3 / speed, (time) => [{ ...collider, position: [speed * time - 1, 0, 0] }]);
      const { position, velocity } = await only(player);
      expectClose(position, [2 + ahead, 0, 0], 1e-3);
      expectClose(velocity, [speed, 0, 0], 0.01);
      const later = await only(player.run(5));
      expectClose([...later.position, ...later.velocity], [2 + ahead, 0, 0, 0, 0, 0], 1e-3);
    }
  });

  it('bats a particle away at twice its speed', async () => {
    const player = drive(lying({ collision: { bounce: 1 } }), 0.5, (time) => [ball(4 * time - 1)]);
    expectClose((await only(player)).velocity, [8, 0, 0], 1e-3);
  });

  it.each([
    ['sphere', (reach: number) => ({ radius: reach })],
    ['box', (reach: number) => ({ size: [2 * reach, 1, 1] })],
    ['capsule', (reach: number) => ({ radius: 0.1, height: 2 * reach, rotation: [0, 0, 90] })],
  ])('pushes and bats a particle as a %s grows', async (shape, sized) => {
    const growing = (time: number) => [{ shape, position: [-1, 0, 0], ...sized(12 * time) }];
    const pushed = await only(drive(lying(), 0.25, growing, 24).run(2));
    expectClose([...pushed.position, ...pushed.velocity], [2.025, 0, 0, 0, 0, 0], 1e-3);
    const batted = await only(drive(lying({ collision: { bounce: 1 } }), 0.25, growing));
    expectClose(batted.velocity, [24, 0, 0], 0.01);
  });

  it('sweeps nothing when its size jumps', async () => {
    const player = drive(lying(), 0.1, (time) => [{ ...ball(-1), radius: time < 0.05 ? 0.1 : 9 }]);
    expect((await only(player)).position).toEqual([0, 0, 0]);
  });

  it("of the effect's own pushes a particle as the effect is scaled up", async () => {
    let scale = 1;
    const options = { locate: ({ values }) => values.fill(scale, 7, 10) };
    const player = lying({ transform: { position: [1, 0, 0] }, collision: { colliders: [ball(0)] }, options }).run(1);
    for (let i = 1; i <= 10; i++) player.advance(((scale = 1 + 0.5 * i), 1 / 60));
    expectClose((await only(player)).position, [3.025, 0, 0], 1e-3);
  });

  it('turns, and hits with the speed of the point that it hits with', async () => {
    const paddle = (time: number) => [{ shape: 'box', size: [4, 0.01, 1], rotation: [0, 0, 360 * time - 40] }];
    const player = lying({ collision: { bounce: 1, radiusScale: 0 }, transform: { position: [1, 0, 0] } });
    const { velocity } = await only(drive(player, 1 / 6, paddle));
    expectClose([Math.hypot(...velocity), Math.sign(velocity[1])], [4 * Math.PI, 1], 0.1);
  });

  it('pushes a particle along the floor that it lies on', async () => {
    const player = lying({ main: { gravityModifier: 1 }, transform: { position: [0, 0.025, 0] } });
    const { position } = await only(drive(player, 0.6, (time) => [{ shape: 'plane' }, ball(5 * time - 1, 0.45)]));
    expectClose(position, [2 + Math.sqrt(0.525 ** 2 - 0.425 ** 2), 0.025, 0], 0.01);
  });

  it('gives the same particles at any frame rate, and again after a seek', async () => {
    const run = (fps: number) =>
      drive(
        lying({ collision: { bounce: 0.5 }, options: { record: true } }),
        0.5,
        (time) => [ball(6 * time - 1, 0.2)],
        fps,
      );
    const { position } = await only(run(60));
    expect(position[0]).toBeGreaterThan(2);
    for (const fps of [24, 144]) expectClose((await only(run(fps))).position, position, 1e-4);
    const player = run(60);
    player.seek(0.1);
    player.seek(0.5);
    expect((await only(player)).position).toEqual(position);
  });

  it('keeps sweeping while others join the list and leave it', async () => {
    const others = (time: number) => (Math.round(time * 60) % 2 ? [ball(0, 3), ball(-1, -1.2)] : []);
    const player = drive(lying(), 0.6, (time) => [...others(time), ball(5 * time - 1)]);
    expectClose((await only(player)).position, [2.525, 0, 0], 1e-3);
  });

  it('sweeps nothing when it jumps, or across a teleport', async () => {
    const player = drive(lying(), 0.1, (time) => [ball(time < 0.05 ? -5 : 0.7)]);
    player.setWorld({ colliders: [ball(-0.7)] });
    player.teleport();
    expect((await only(player.run(2))).position).toEqual([0, 0, 0]);
  });

  it.each([
    ['world', 3.525],
    ['local', 4],
  ])("of the effect's own pushes a particle in %s space to %f", async (simulationSpace, end) => {
    let x = 0;
    const options = { locate: ({ values }) => (values[0] = x) };
    const player = lying({ main: { simulationSpace }, collision: { colliders: [ball(-1)] }, options }).run(1);
    for (let i = 1; i <= 5; i++) player.advance(((x = 0.8 * i), 1 / 60));
    expectClose((await only(player)).position, [end, 0, 0], 1e-3);
  });

  it("of the effect's own stays out of the way across a teleport, and as a floor drags nothing along", async () => {
    let x = 0;
    const collision = { dampen: 0.5, colliders: [ball(-0.6), { position: [0, -0.025, 0] }] };
    const options = { locate: ({ values }) => (values[0] = x) };
    const player = lying({ main: { gravityModifier: 1 }, collision, options }).run(1);
    x = 1.2;
    player.teleport();
    for (let i = 0; i < 10; i++) player.advance(((x += 0.1), 1 / 60));
    expectClose((await only(player)).position, [0, 0, 0], 1e-3);
  });

  it('triggers a particle that it passes within one step', async () => {
    const player = play(backend, single({}, { trigger: { radiusScale: 0 } }));
    const blade = (time: number) => [{ shape: 'box', size: [0.01, 1, 1], position: [60 * time - 2.5, 0, 0] }];
    expect(await drive(player, 4 / 60, blade, 60, 'triggers').state()).toMatchObject({ born: 1, alive: 0 });
  });
});
