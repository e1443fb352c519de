import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { compressed } from '../../support/compressed';
import { hasShared, projectFolder, sharedFolder } from '../../support/environment';
import { areaOf, extent, riggedGltf, woundLikeBabylon } from '../../support/models';
import { square } from '../../support/pictures';
import { usePlay } from '../../support/play';
import type { Game, Options } from '../../support/play-page/three-page';

const play = usePlay<Game, Options>(undefined, 'three-page');
const figure = readFileSync(join(projectFolder, 'assets/models/figure.glb'));

const load = (name: string, ...files: (Buffer | string)[]) =>
  play({}, [name, ...files.map((file) => Buffer.from(file).toString('base64'))], (game, [name, ...files]) =>
    game.modelInBothEngines(name, files[0], files[1]),
  );
const gap = (a: number[], b: number[]) =>
  a.length === b.length ? a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0) : NaN;

function expectSameShape(a: any, b: any, metres: number) {
  expect(gap(Object.values(extent(a)).flat(), Object.values(extent(b)).flat())).toBeLessThan(metres);
  expect(areaOf(b) / areaOf(a)).toBeCloseTo(1, 2);
  expect(woundLikeBabylon(b)).toBeCloseTo(woundLikeBabylon(a), 2);
}

describe("three's loaders", () => {
  it.each([
    ['figure.glb', figure],
    ['rigged.gltf', riggedGltf()],
  ])("give %s the vertices, poses and bones that Babylon's do", async (name, file) => {
    const [a, b] = await load(name, file);
    expect(b.clips).toEqual(a.clips);
    for (const part of ['positions', 'normals', 'uvs', 'colors', 'indices', ...(a.posed ? ['posed'] : [])])
      expect(gap(a[part], b[part]), part).toBeLessThan(1e-4);
    for (const bone of Object.keys(a.bones ?? {}).filter((name) => name in b.bones))
      expect(gap(a.bones[bone], b.bones[bone]), bone).toBeLessThan(1e-4);
  });

  it.each(['figure-draco.glb', 'figure-meshopt.glb'])('unpack %s', async (name) => {
    const [a, b] = await load(name, compressed(name), figure);
    expectSameShape(a, b, 0.005);
  });

  it
    .skipIf(!hasShared)
    .each([
      'AnyRPG-AnyRPGCore/Assets/AnyRPG/Core/Content/Particles/Directional/IceShard.fbx',
      'microsoft-MRDL_Unity_Surfaces/Assets/Surfaces/ArtAssets/Growbies/Particles/Meshes/MapleLeaf1.fbx',
    ])('give %s the same shape', async (path) => {
    const [a, b] = await load('model.fbx', readFileSync(join(sharedFolder, 'unity', path)));
    expectSameShape(a, b, 1e-4);
  });

  it('decode a KTX2 sprite', async () => {
    const files = Object.fromEntries(
      ['swirl.png', 'uastc.ktx2'].map((name) => [name, `data:;base64,${compressed(name).toString('base64')}`]),
    );
    const systems = Object.keys(files).map((texture) => square({ main: { startSize: 4 }, material: { texture } }));
    const [source, decoded] = await play({}, { files, systems }, async ({ load, draw }, { files, systems }) => {
      const rows = [];
      for (const system of systems) {
        const prefab = await load([system], {}, files);
        await prefab.spawn().whenReady();
        rows.push(draw().row(28));
        prefab.dispose();
      }
      return rows;
    });
    expect(Math.max(...source)).toBeGreaterThan(50);
    expect(gap(source, decoded)).toBeLessThan(12);
  });
});

describe('a dissolve', () => {
  const upward = {
    shape: 'direction',
    direction: [0, 1, 0],
    noiseStrength: 0,
    edgeWidth: 0,
    glowWidth: 0,
    insideColor: [0, 0, 0, 1],
  };

  it.each(['MeshStandardMaterial', 'MeshPhysicalMaterial', 'MeshBasicMaterial'])(
    'cuts a mesh with a %s and its shadows, paints its edge, and gives it back',
    async (kind) => {
      const found = await play(
        {},
        { kind, upward },
        async ({ three, scene, renderer, load, draw }, { kind, upward }) => {
          renderer.shadowMap.enabled = true;
          const material = new (three as any)[kind]({ color: 0xffffff });
          const box = new three.Mesh(new three.BoxGeometry(1, 4, 0.1), material);
          const wall = new three.Mesh(
            new three.PlaneGeometry(30, 30),
            new three.MeshLambertMaterial({ color: 0x0000ff }),
          );
          const sun = new three.DirectionalLight(0xffffff, 3);
          wall.position.z = -1;
          sun.position.set(-4, 0, 2);
          box.castShadow = wall.receiveShadow = sun.castShadow = true;
          scene.add(box, wall, sun);
          const instance = (await load([], { meshes: [{ dissolve: { ...upward, amount: 0.5 } }] })).instantiate();
          const look = () => {
            const { at } = draw();
            // The box's upper and lower half, and their shadows.
            return [at(32, 24)[0], at(32, 40)[0], at(45, 26)[2], at(45, 38)[2]].map((level) => level > 60);
          };
          const whole = look();
          const mesh = instance.mesh().applyTo(box);
          instance.play();
          await instance.whenReady();
          const half = look();
          Object.assign(mesh.dissolve, { edgeWidth: 0.8, edgeColor: [0, 1, 0, 1] });
          const edge = draw().at(32, 30);
          instance.dispose();
          return { whole, half, edge, after: look(), isOwn: box.material === material };
        },
      );
      expect(found.whole).toEqual([true, true, false, false]);
      expect(found.half).toEqual([true, false, false, true]);
      expect(found.edge[1] - found.edge[0]).toBeGreaterThan(180);
      expect([found.after, found.isOwn]).toEqual([found.whole, true]);
    },
  );

  it("follows a game's skinned character, with particles born at its edge, and compiles nothing the second time", async () => {
    const sparks = {
      main: { startSpeed: 0, startSize: 0.01 },
      emission: { rateOverTime: 600 },
      shape: { shapeType: 'dissolveEdge' },
    };
    const input = { sparks, upward, url: `data:;base64,${figure.toString('base64')}` };
    const found = await play({}, input, async (game, { sparks, upward, url }) => {
      const { three, scene, draw } = game;
      const { scene: hero, animations } = await new game.GLTFLoader().loadAsync(url);
      const mixer = new three.AnimationMixer(hero);
      mixer.clipAction(animations[1]).play();
      mixer.update(0.3);
      hero.position.set(2, -1, 1);
      scene.add(hero, new three.AmbientLight(0xffffff, 3));
      const prefab = await game.load([sparks], { meshes: [{ dissolve: { ...upward, amount: 0.5 } }] });
      const litRows = () => {
        const { row } = draw();
        return Array.from({ length: 64 }, (_, y) => y).filter((y) => row(y).filter((level) => level > 40).length > 1);
      };
      const whole = litRows();
      const burn = async () => {
        const instance = prefab.spawn();
        instance.mesh().applyTo(hero);
        await instance.whenReady();
        return instance;
      };
      const first = await burn();
      const half = litRows();
      const [{ particles }] = await first.read();
      first.dispose();
      const before = game.compiles();
      await burn();
      draw();
      const { min, max } = new three.Box3().setFromObject(hero, true);
      return {
        whole,
        half,
        places: particles!.map(({ position }) => position),
        box: [min.toArray(), max.toArray()],
        compiled: game.compiles() - before,
      };
    });
    const { whole, half, places, box } = found;
    expect(half[0]).toBe(whole[0]);
    expect(half.length / whole.length).toBeCloseTo(0.5, 0.5);
    expect(places.length).toBeGreaterThan(5);
    for (const place of places) {
      for (const axis of [0, 2])
        expect(place[axis]).toSatisfy((value: number) => value > box[0][axis] - 0.01 && value < box[1][axis] + 0.01);
      expect(Math.abs(place[1] - (box[0][1] + box[1][1]) / 2)).toBeLessThan(0.2);
    }
    expect(found.compiled).toBe(0);
  });

  it('names a mesh that it cannot cut, and lets a shape emit from any other', async () => {
    const shaped = { ...square(), shape: { shapeType: 'mesh', mesh: 'builtin:box' } };
    const { message, place } = await play({}, shaped, async ({ three, scene, load, draw }, shaped) => {
      const odd = Object.assign(new three.Mesh(new three.PlaneGeometry(0.1, 0.1), new three.ShaderMaterial()), {
        name: 'odd',
      });
      odd.position.set(1, 2, 3);
      scene.add(odd);
      const instance = (await load([shaped], { meshes: [{}] })).instantiate();
      const message = await Promise.resolve()
        .then(() => instance.mesh().applyTo(odd))
        .catch(String);
      instance.emitFrom(odd).play();
      draw();
      return { message, place: (await instance.read())[0].particles![0].position };
    });
    expect(message).toContain('"odd" has a ShaderMaterial');
    expect(place).toEqual([1, 2, 3].map((value) => expect.closeTo(value, 1)));
  });
});
