import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { describe, expect, it } from 'vitest';
import { useGames } from '../../support/game-scene';
import { backends, burstOf, drawnBy, expectClose, single, useSimulations } from '../../support/simulation';

const { play, create } = useSimulations();
const game = useGames();
const under = (matrix: Matrix) => ({ locate: (pose) => pose.setMatrix(matrix.m) });
const moved = (point: readonly number[], matrix: Matrix) =>
  Vector3.TransformCoordinates(Vector3.FromArray(point), matrix).asArray();
const rising = (main: object) =>
  single(
    { startSpeed: 1, ...main },
    { shape: { shapeType: 'box', scale: [0, 0, 0], position: [1, 0, 0], rotation: [-90, 0, 0] } },
  );

/** Everything here turns with the emitter. */
const busy = (main: object) => ({
  transform: { position: [0.5, 1, 0], rotation: [20, 30, 10] },
  main: { startSpeed: 2, startSize: 0.1, ...main },
  emission: burstOf(5),
  shape: {},
  velocityOverLifetime: { x: 0.5, orbitalZ: 40 },
  forceOverLifetime: { y: -3 },
  externalForces: { forceFields: [{ type: 'vortex', attraction: 1 }, { type: 'directional' }] },
  collision: { colliders: [{ position: [0, 0.5, 0], rotation: [0, 0, 15] }], bounce: 0.5 },
});

const mirrors = [
  Matrix.Scaling(-1, 1, 1),
  Matrix.Scaling(1, -1, 1),
  Matrix.Scaling(1, 1, -1).multiply(Matrix.RotationY(1)),
];

describe.each(backends)('under a mirror or an uneven scale, on the %s', (backend) => {
  it.each([false, true])('an effect stays upright in each scaling mode (right-handed: %s)', async (rightHanded) => {
    const { scene, load } = game(backend, rightHanded);
    // As the root of a glTF stands in a left-handed scene.
    const parent = new TransformNode('root', scene);
    parent.rotationQuaternion = new Quaternion(0, 1, 0, 0);
    parent.scaling.z = -1;
    const prefab = await load(['local', 'hierarchy', 'shape'].map((scalingMode) => rising({ scalingMode })));
    const instance = prefab.instantiate({ parent, manualClock: true });
    instance.play();
    instance.advance(1);
    for (const { particles } of await instance.read()) expectClose(particles[0].position, [-1, 1, 0]);
  });

  // Each space takes the software GPU seconds to compile.
  it.each(backend === 'gpu' ? ['world'] : ['local', 'world', 'custom'])(
    'motion in %s space is the mirror image',
    async (simulationSpace) => {
      const run = (options = {}) => play(backend, busy({ simulationSpace }), {}, options).run(60).particles();
      const plain = await run();
      expect(plain).toHaveLength(5);
      for (const mirror of mirrors) {
        const found = await run(under(mirror));
        expectClose(
          found.flatMap(({ position }) => position),
          plain.flatMap(({ position }) => moved(position, mirror)),
          1e-3,
        );
      }
    },
  );

  it('a turned child is stretched along the axis of its parent', async () => {
    const child = (angle: number, scalingMode: string, simulationSpace = 'local') => ({
      ...single(
        { startSpeed: 1, scalingMode, simulationSpace },
        { shape: { shapeType: 'box', scale: [0, 0, 0], position: [0, 1, 0] } },
      ),
      transform: { rotation: [angle, 0, 0] },
    });
    const children = [
      child(-90, 'hierarchy'),
      child(-45, 'hierarchy'),
      child(-45, 'hierarchy', 'world'),
      child(-45, 'shape'),
      child(-45, 'local'),
    ];
    const states = await play(backend, { transform: { scale: [1, 3, -1] }, children })
      .run(60)
      .read();
    const half = Math.SQRT1_2;
    expectClose(
      states.slice(1).flatMap(({ particles }) => particles[0].position),
      [0, 3, 1, 0, 6 * half, 0, 0, 6 * half, 0, 0, 4 * half, 0, 0, 2 * half, 0],
    );
  });

  it('gravity pulls straight down through a skew, within the bounds', async () => {
    const skew = Matrix.RotationZ(0.6).multiply(Matrix.Scaling(4, 0.5, 1));
    const player = play(
      backend,
      single({ scalingMode: 'hierarchy', gravityModifier: 1, startLifetime: 1 }),
      {},
      under(skew),
    );
    const [{ position, velocity }] = await player.run(30).particles();
    expectClose(velocity, [0, -9.81 / 2, 0], 1e-4);
    expect(player.radius).toBeGreaterThan(-position[1]);
  });

  it.each([
    ['local', false, 'world'],
    ['velocity', false, 'world'],
    ['world', true, 'world'],
    ['world', true, 'local'],
  ])(
    'a mesh aligned to %s (aimed: %s, in %s space) is the mirror image',
    async (alignment, alignToDirection, simulationSpace) => {
      const pivot = [0.5, 0.25, 1];
      const system = {
        ...single({ startSpeed: 1, simulationSpace, startRotation3D: true, startRotationY: 25, startRotation: 40 }),
        transform: { rotation: [20, 30, 10] },
        shape: { alignToDirection },
        rotationOverLifetime: { separateAxes: true, x: 30, y: 50, z: 70 },
        renderer: { renderMode: 'mesh', alignment, pivot },
      };
      /** Where the vertex stage puts one vertex. */
      async function vertexUnder(matrix: Matrix) {
        const [{ center, size, turn }] = await drawnBy(play(backend, system, {}, under(matrix)).run(30));
        const offset = [0.1, 0.2, 0.4].map((part, i) => part * size[i] + pivot[i] * Math.abs(size[i]));
        return Vector3.FromArray(offset)
          .applyRotationQuaternion(Quaternion.FromArray(turn))
          .add(Vector3.FromArray(center))
          .asArray();
      }
      const plain = await vertexUnder(Matrix.Identity());
      for (const mirror of [mirrors[0], mirrors[2]]) expectClose(await vertexUnder(mirror), moved(plain, mirror), 1e-3);
    },
  );

  it('births in the frame of a flip are on one side or the other', async () => {
    let flip = 1;
    const system = { ...rising({ simulationSpace: 'world' }), emission: { rateOverTime: 600 } };
    const player = play(backend, system, {}, { locate: (pose) => pose.setMatrix(Matrix.Scaling(1, flip, 1).m) }).run(1);
    flip = -1;
    player.advance(3 / 60);
    const particles = await player.particles();
    expectClose(
      particles.flatMap(({ position: [x, , z] }) => [x, z]),
      Array(40).fill([1, 0]).flat(),
    );
  });
});

it.each(['local', 'world'])(
  'an instance at twice the scale is twice the size, in %s space',
  async (simulationSpace) => {
    const system = {
      ...busy({ simulationSpace, gravityModifier: 0.2, startSize: 0.5 }),
      velocityOverLifetime: { x: 0.5, space: 'world' },
      forceOverLifetime: { z: 1, space: 'world' },
      limitVelocityOverLifetime: { dampen: 0.1, drag: 1 },
      sizeBySpeed: { range: [0, 4] },
      noise: {},
    };
    const [small, large] = await Promise.all(
      [1, 2].map(async (scale) => {
        const player = create('cpu', system);
        player.adjust('scale', scale);
        player.play();
        return (await player.run(30).particles()).flatMap(({ position, size }) => [...position, ...size]);
      }),
    );
    expectClose(
      large,
      small.map((value) => 2 * value),
      1e-3,
    );
  },
);

it("an effect's own box stretches along each axis", async () => {
  const collision = { colliders: [{ shape: 'box', position: [0, -2, 0] }], bounce: 0, radiusScale: 0 };
  const player = play('cpu', single({ gravityModifier: 1 }, { collision }), {}, under(Matrix.Scaling(5, 2, 1)));
  expectClose((await player.run(90).particles())[0].position, [0, -3, 0], 2e-4);
});
