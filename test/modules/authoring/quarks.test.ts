import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as three from 'three';
import * as quarks from 'three.quarks';
import { describe, expect, it } from 'vitest';
import { loadObj } from '../../../modules/assets/models/obj-surface';
import { importQuarks } from '../../../modules/authoring/quarks/import-quarks';
import { EffectError } from '../../../modules/base/effect-error';
import { formatNotes } from '../../../modules/base/report';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import { cliScript, temporaryFolder } from '../../support/environment';
import { woundLikeBabylon } from '../../support/models';
import { pngOf } from '../../support/pictures';
import '../../support/simulation';
import { leaveOutOfQuickTier } from '../../support/tier';

const constant = (value: number) => new quarks.ConstantValue(value);
const vector = (x: number, y: number, z: number) => new quarks.Vector3(x, y, z);
const bezier = (...points: [number, number, number, number]) =>
  new quarks.PiecewiseBezier([[new quarks.Bezier(...points), 0]]);

/** One particle that flies along its emitter's Z. */
function emitter(settings: Partial<quarks.ParticleSystemParameters> = {}, name = 'Jet') {
  const system = new quarks.ParticleSystem({
    looping: false,
    duration: 5,
    startLife: constant(2),
    startSpeed: constant(3),
    emissionOverTime: constant(0),
    emissionBursts: [{ time: 0, count: constant(1), cycle: 1, interval: 0.01, probability: 1 }],
    shape: new quarks.ConeEmitter({ radius: 0.0001, angle: 0 }),
    material: new three.MeshBasicMaterial({ transparent: true }),
    ...settings,
  });
  system.emitter.name = name;
  return system;
}

function sceneOf(...systems: quarks.ParticleSystem[]) {
  const group = new three.Group().add(...systems.map(({ emitter }) => emitter));
  group.position.set(1, 2, 3);
  group.rotation.set(-0.7, 0.4, 0.2);
  const scene = new three.Scene().add(group);
  scene.updateMatrixWorld();
  return scene;
}

const imported = (json: unknown) => importQuarks(JSON.parse(JSON.stringify(json)), 'fx.json', 'files');

describe('a particle goes where three.quarks takes it', () => {
  const cases: Record<string, () => Partial<quarks.ParticleSystemParameters>> = {
    'in its own space': () => ({ behaviors: [new quarks.ApplyForce(vector(1, -0.5, 0), constant(2))] }),
    'in the world': () => ({ worldSpace: true, behaviors: [new quarks.ApplyForce(vector(0.5, -1, 0.3), constant(2))] }),
    'by a force over its life': () => ({
      worldSpace: true,
      behaviors: [new quarks.ForceOverLife(constant(1), bezier(0, 1, 4, 2), constant(2))],
    }),
    'at a speed over its life': () => ({
      behaviors: [new quarks.SpeedOverLife(bezier(1, 0.2, 0.2, 0)), new quarks.SizeOverLife(bezier(0, 2, 1, 0))],
    }),
    'under a limit': () => ({ behaviors: [new quarks.LimitSpeedOverLife(constant(1), 0.2)] }),
    'on an orbit': () => ({
      startSpeed: constant(1),
      behaviors: [new quarks.OrbitOverLife(constant(1.5), vector(0, 1, 0))],
    }),
    'pulled to a point': () => ({ behaviors: [new quarks.GravityForce(vector(3, 0, 2), 12)] }),
  };

  it.each(Object.entries(cases))('%s', async (_, settings) => {
    const system = emitter(settings());
    const scene = sceneOf(system);
    const simulation = new EffectSimulation(imported(scene.toJSON()).effect, { rightHanded: true });
    const batches = new quarks.BatchedRenderer();
    scene.add(batches);
    batches.addSystem(system);
    for (let step = 0; step < 240; step++) batches.update(1 / 240);
    simulation.play();
    simulation.advance(1);
    const [{ position, size }] = (await simulation.read())[0].particles!;
    const theirs = new three.Vector3().copy(system.particles[0].position);
    if (!system.worldSpace) system.emitter.localToWorld(theirs);
    expect(theirs.distanceTo(new three.Vector3(1, 2, 3))).toBeGreaterThan(0.5);
    expect(theirs.distanceTo(new three.Vector3(...position))).toBeLessThan(0.08);
    expect(size[0]).toBeCloseTo(system.particles[0].size.x, 1);
  });
});

function richScene() {
  const child = emitter({
    onlyUsedByOther: true,
    renderMode: quarks.RenderMode.Mesh,
    instancingGeometry: new three.BoxGeometry(1, 2, 3),
  });
  const image = { src: `data:image/png;base64,${pngOf(2, 2, () => [255, 0, 0, 255]).toString('base64')}` };
  const parent = emitter({
    startColor: new quarks.ConstantColor(new quarks.Vector4(1, 0.214, 0, 0.5)),
    material: new three.MeshBasicMaterial({ blending: three.AdditiveBlending }),
    renderMode: quarks.RenderMode.StretchedBillBoard,
    uTileCount: 2,
    vTileCount: 2,
    blendTiles: true,
    behaviors: [
      new quarks.FrameOverLife(bezier(0, 1, 2, 3)),
      new quarks.Noise(constant(1), constant(1)),
      new quarks.ApplySequences(0.1),
    ],
  });
  parent.addBehavior(new quarks.EmitSubParticleSystem(parent, false, child.emitter, quarks.SubParticleEmitMode.Death));
  const trail = emitter(
    {
      renderMode: quarks.RenderMode.Trail,
      shape: new quarks.PointEmitter(),
      rendererEmitterSettings: { startLength: constant(30), followLocalOrigin: false },
    },
    'Tail',
  );
  const json: any = sceneOf(parent, child, trail).add(new three.PointLight()).toJSON();
  // Node has no images for three.js to write.
  json.materials[0].map = 'sprite';
  return {
    ...json,
    textures: [{ uuid: 'sprite', image: 'red', colorSpace: 'srgb' }],
    images: [{ uuid: 'red', url: image.src }],
  };
}

it('brings materials, sheets, meshes, trails and sub-emitters, and reports the rest', () => {
  const { effect, files, notes } = imported(richScene());
  const [parent, child, trail] = effect.systems;
  expect(parent).toMatchObject({
    main: { startColor: [1, 0.5, 0, 0.5].map((part) => expect.closeTo(part, 2)) },
    material: { blend: 'additive', texture: 'files/texture-1.png' },
    renderer: { renderMode: 'stretch' },
    textureSheetAnimation: { enabled: true, frameOverTime: { curve: [{ value: 0 }, { value: 0.75 }] } },
    subEmitters: { subEmitters: [{ type: 'death', emitter: 'Jet 2' }] },
  });
  const { rest } = loadObj(new TextEncoder().encode(files.get(child.renderer.model) as string));
  expect([Math.max(...rest.positions), woundLikeBabylon(rest)]).toEqual([1.5, 1]);
  expect(trail.trails).toMatchObject({ enabled: true, lifetime: 0.25 });
  for (const text of ['Jet: The behaviour ApplySequences', 'A PointLight', 'Jet: Noise', 'Tail: A point'])
    expect(formatNotes(notes)).toContain(text);
});

it.each([
  [JSON.stringify(new three.Group().toJSON()), 'no particle system'],
  [JSON.stringify(richScene()).replace('"duration":5', '"duration":"long"'), 'object 3: ps.duration'],
])('names the cause for a bad file, %#', (text, cause) => {
  expect(() => imported(JSON.parse(text))).toThrow(cause);
});

it('gives an effect or an error of its own, whatever value is changed', () => {
  const text = JSON.stringify(richScene());
  const places = [...text.matchAll(/(?<=:)(-?[\d.]+|true|false|"[^"]*")/g)];
  const changes = fc.record({ place: fc.constantFrom(...places), value: fc.jsonValue({ maxDepth: 1 }) });
  fc.assert(
    fc.property(changes, ({ place, value }) => {
      const changed = text.slice(0, place.index) + JSON.stringify(value) + text.slice(place.index + place[0].length);
      const outcome = (() => {
        try {
          return imported(JSON.parse(changed)).effect.systems.length > 0;
        } catch (error) {
          return error instanceof EffectError && !((error as Error).cause instanceof TypeError);
        }
      })();
      expect(outcome).toBe(true);
    }),
    { numRuns: 200 },
  );
});

it('is what kunai import does with a .json, as an editor may have saved it', () => {
  leaveOutOfQuickTier();
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'Fx.JSON'), `\uFEFF${JSON.stringify(richScene(), null, '\t').replaceAll('\n', '\r\n')}`);
  const printed = execFileSync(process.execPath, [cliScript, 'import', 'Fx.JSON', '--out', 'fx.vfx'], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(printed).toContain('Imported 3 systems');
  expect(readFileSync(join(folder, 'fx.vfx'), 'utf8')).toContain('fx-files/texture-1.png');
  expect(readFileSync(join(folder, 'fx-files/texture-1.png')).subarray(1, 4).toString()).toBe('PNG');
});
