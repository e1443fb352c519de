import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { describe, expect, it } from 'vitest';
import type { ParticleEvent } from '../../../modules';
import { shiningIn } from '../../../modules/babylon/shading/bind-draw';
import { useGames } from '../../support/game-scene';
import { square } from '../../support/pictures';
import { backends, burstOf, expectClose } from '../../support/simulation';

const game = useGames();

/** The same scene in either hand: the camera and the effect are mirrored in Z. */
async function pictureOf(rightHanded: boolean, system: object, top?: object) {
  const sign = rightHanded ? -1 : 1;
  const { scene, camera, load, frame } = game('cpu', rightHanded);
  // Node cannot decode the one that Babylon would make for a mesh's material.
  scene.environmentBRDFTexture = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
  new HemisphericLight('sky', new Vector3(0.3, 1, -sign), scene);
  camera.position.set(2, 2, -3 * sign);
  camera.setTarget(Vector3.Zero());
  const rotation = new Vector3(0.3 * sign, 0.5 * sign, 0.2);
  await (await load(system, top)).spawn({ position: [0.5, 0, sign], rotation }).whenReady();
  return frame(2, 0.2);
}

const swirl = {
  transform: { position: [0, 0, -1], rotation: [20, 30, 0] },
  main: { startSpeed: 3, startSize: 0.8, startRotation: 30, startColor: { min: [1, 0, 0, 1], max: [0, 1, 0, 1] } },
  emission: burstOf(6),
  shape: {},
  velocityOverLifetime: { z: 1, space: 'world', orbitalY: 90 },
  material: { texture: 'builtin:white' },
};

it.each([
  { sortMode: 'depth' },
  { renderMode: 'stretch' },
  { renderMode: 'horizontalBillboard', pivot: [0, 0.5, 0] },
  { renderMode: 'mesh', alignment: 'velocity', pivot: [0, 0, 1] },
])('shows the picture of a left-handed scene with %j', async (renderer) => {
  const [left, right] = [await pictureOf(false, { ...swirl, renderer }), await pictureOf(true, { ...swirl, renderer })];
  expect(left.lit).toBeGreaterThan(40);
  expect(right.pixels.filter((value, i) => Math.abs(value - left.pixels[i]) > 1).length).toBeLessThan(8);
});

it('culls, orders and rims the faces of a mesh as a left-handed scene does', async () => {
  // A flat face of a box has one normal, so its rim tells it from the face behind it.
  const boxes = (cull: string) => ({
    ...swirl,
    renderer: { renderMode: 'mesh', model: 'builtin:box' },
    material: { texture: 'builtin:white', cull, tint: [1, 1, 1, 0.7], rim: { power: 1, color: [0, 0, 1, 1] } },
  });
  for (const cull of ['none', 'front']) {
    const [left, right] = [await pictureOf(false, boxes(cull)), await pictureOf(true, boxes(cull))];
    expect(left.lit).toBeGreaterThan(40);
    expect(right.pixels.filter((value, i) => Math.abs(value - left.pixels[i]) > 1).length).toBeLessThan(8);
  }
});

it('shows beams, blades, rings, decals and homing as a left-handed scene does', async () => {
  const one = (color: number[], rest: object) => ({
    main: { startSpeed: 0, startSize: 0.4, startColor: [...color, 1] },
    emission: burstOf(1),
    material: { texture: 'builtin:white' },
    ...rest,
  });
  const ring = { arc: 120, innerRadius: 2, outerRadius: 3, outerHeight: 1 };
  const systems = [
    one([1, 0, 0], { renderer: { renderMode: 'beam', beam: { target: 'hero', amplitude: 0.5 } } }),
    one([0, 1, 0], { renderer: { renderMode: 'mesh', model: 'builtin:ring', alignment: 'local', ring } }),
    one([0, 0, 1], { homing: { target: 'own', delay: 0, duration: 0.1, onArrival: 'stay' } }),
    one([1, 1, 0], {
      transform: { position: [-1, -1, 0], rotation: [0, 30, 0], scale: [6, 6, 3] },
      renderer: { renderMode: 'decal', pivot: [0.3, 0.2, 0] },
    }),
    one([1, 1, 1], {
      renderer: { renderMode: 'none' },
      trails: { mode: 'blade', blade: { base: 'own', tip: 'hero' }, colorOverTrail: [1, 0, 1, 1] },
      trailMaterial: { texture: 'builtin:white' },
    }),
  ];
  const parameters = [
    { name: 'hero', type: 'point', default: [0, 0, 0] },
    { name: 'own', type: 'point', default: [-1, 1, -1] },
  ];
  async function play(rightHanded: boolean) {
    const sign = rightHanded ? -1 : 1;
    const { scene, camera, load, frame } = game('cpu', rightHanded);
    camera.position.set(1, 3, -3 * sign);
    camera.setTarget(Vector3.Zero());
    const ground = CreateGround('ground', { width: 9, height: 9 }, scene);
    ground.material = new StandardMaterial('black', scene);
    ground.position.y = -1;
    const instance = (await load(systems, { parameters })).spawn({ position: [0.5, 0, sign] });
    await Promise.all([instance.whenReady(), scene.whenReadyAsync()]);
    for (let i = 0; i < 4; i++) {
      instance.set('hero', [2, i / 2, -sign]);
      await frame(1, 0.04);
    }
    return frame(1, 0.01);
  }
  const [left, right] = [await play(false), await play(true)];
  const colors = new Set(Array.from({ length: 64 * 64 }, (_, i) => left.at(i % 64, i >> 6).join()));
  expect([...colors]).toEqual(expect.arrayContaining(['255,0,0', '0,255,0', '0,0,255', '255,255,0', '255,0,255']));
  expect(right.pixels.filter((value, i) => Math.abs(value - left.pixels[i]) > 1).length).toBeLessThan(8);
});

it('mirrors a dissolving mesh together with the particles of its edge', async () => {
  const dissolve = { amount: 0.5, shape: 'direction', direction: [0, 0, 1], noiseStrength: 0 };
  const meshes = [{ model: 'builtin:box', transform: { position: [0, 0, 1], scale: [2, 2, 2] }, dissolve }];
  const edge = { ...square({ main: { startSize: 0.3 } }), emission: burstOf(20), shape: { shapeType: 'dissolveEdge' } };
  const [left, right] = [await pictureOf(false, edge, { meshes }), await pictureOf(true, edge, { meshes })];
  expect(left.lit).toBeGreaterThan(20);
  expect(right.pixels.filter((value, i) => Math.abs(value - left.pixels[i]) > 1).length).toBeLessThan(8);
});

describe.each(backends)('in a right-handed scene, on the %s', (backend) => {
  it("emits along the node's forward, and reports and lights in the scene's space", async () => {
    const { scene, load, frame } = game(backend, true);
    const main = { startSpeed: 4, simulationSpace: 'world' };
    const instance = (await load(square({ main, lights: { ratio: 1, maxLights: 1 } }))).spawn({ position: [1, 0, 2] });
    await frame(1, 0.25);
    instance.pause();
    instance.systems[0].emit({ position: [0, 1, 3], velocity: [0, 0, 5] }, 1);
    const [flown, emitted] = (await instance.read())[0].particles;
    expectClose([...flown.position, ...flown.velocity], [1, 0, 1, ...instance.root.forward.scale(4).asArray()]);
    expectClose([...emitted.position, ...emitted.velocity], [0, 1, 3, 0, 0, 5]);
    await frame(3);
    expectClose(shiningIn(scene)[0].position.asArray(), [1, 0, 1], 0.1);
  });
});

it("hits the game's colliders where they are, and says so in the scene's space", async () => {
  const { load, frame } = game('cpu', true);
  const collision = { type: 'world', radiusScale: 0, sendCollisionMessages: true };
  const world = { colliders: [{ position: [0, 0, -2], rotation: [90, 0, 0] }] } as const;
  const instance = (await load(square({ main: { startSpeed: 10 }, collision }))).spawn({ world });
  const hits: ParticleEvent[] = [];
  instance.systems[0].onEvents(({ events }) => hits.push(...events));
  await frame(1, 0.25);
  expectClose([...hits[0].position, ...hits[0].normal!, ...hits[0].velocity], [0, 0, -2, 0, 0, 1, 0, 0, 10], 1e-3);
});
