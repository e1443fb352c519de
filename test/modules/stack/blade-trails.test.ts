import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { useGames } from '../../support/game-scene';
import { GltfBuilder, unitTriangle } from '../../support/models';
import { levels, pngOf, routes, usePictures } from '../../support/pictures';
import { partsAt, recordsOf } from '../../support/records';
import { backends, effectOf, expectClose, keys, type Player, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const draw = usePictures();
const game = useGames();

const bladeOf = (blade: object = {}, { trails, ...rest }: { trails?: object; [module: string]: unknown } = {}) => ({
  emission: { enabled: false },
  renderer: { renderMode: 'none' },
  trails: { mode: 'blade', blade: { lifetime: 1, ...blade }, ...trails },
  trailMaterial: { texture: 'builtin:white' },
  ...rest,
});

const ends = { base: 'base', tip: 'tip' };
const onCircle = (radius: number, turns: number) => [
  radius * Math.cos(2 * Math.PI * turns),
  radius * Math.sin(2 * Math.PI * turns),
  0,
];
const points = {
  parameters: [
    { name: 'base', type: 'point', default: onCircle(1, 0) },
    { name: 'tip', type: 'point', default: onCircle(3, 0) },
  ],
};

/** Each segment that has any extent, by its ends at the blade's tip, from the tail to the head. */
async function segmentsOf(player: Player) {
  const { layout, words } = await recordsOf(player, 0, true);
  return Array.from({ length: words.length / layout.words }, (_, i) => i * layout.words)
    .filter((at) => words[at] & 0xfff)
    .map((at) => partsAt(layout, words, at))
    .map((parts) => ({ from: parts.place, to: parts['head place'], width: parts.width[0], u: parts.u[0] }))
    .filter(({ from, to }) => String(from) !== String(to));
}

/** Where the strip begins and ends along X. */
async function spanOf(player: Player) {
  const segments = await segmentsOf(player);
  return segments.length > 0 ? [segments[0].from[0], segments.at(-1)!.to[0]] : [];
}

describe.each(backends)('a blade trail on the %s', (backend) => {
  it.each([24, 30, 60, 75])(
    'keeps a swing of 180° in 4 frames at %i fps within 2 percent of the circle',
    async (fps) => {
      const player = play(backend, bladeOf(ends), points);
      // At rest for the first frames, and held at the end.
      for (const turns of [0, 0, 0, 0, 0, 0, 1 / 8, 2 / 8, 3 / 8, 4 / 8, 4 / 8, 4 / 8]) {
        player.setParameter('base', onCircle(1, turns));
        player.setParameter('tip', onCircle(3, turns));
        player.advance(1 / fps);
      }
      const segments = await segmentsOf(player);
      expect(segments.length).toBeGreaterThanOrEqual(24);
      expectClose([...segments[0].from, ...segments.at(-1)!.to], [3, 0, 0, -3, 0, 0]);
      expectClose(
        segments.flatMap(({ to, width }) => [Math.hypot(...to) / 3, width / 2]),
        segments.flatMap(() => [1, 1]),
        0.02,
      );
    },
  );

  /** Its emitter moves along X at 1 m/s. */
  function walker(system: object) {
    let x = 0;
    const player = play(backend, system, {}, { locate: ({ values }) => (values[0] = x) });
    const walk = (seconds: number, fps = 60) => {
      for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
        x += 1 / fps;
        player.advance(1 / fps);
      }
      return player;
    };
    return { player, walk, jump: () => ((x += 100), player.teleport()) };
  }

  it("follows the emitter's axis to where it is drawn, and ends a lifetime behind", async () => {
    const { walk } = walker(bladeOf({ lifetime: 0.25, tipPosition: [0, 2, 0] }));
    const segments = await segmentsOf(walk(103 / 144, 144));
    expectClose([...segments[0].from, ...segments.at(-1)!.to], [103 / 144 - 0.25, 2, 0, 103 / 144, 2, 0], 1e-4);
    expectClose([segments[0].u, segments[0].width], [1, 2], 1e-3);
  });

  it('sweeps while its system emits, then runs out, and only then lets the effect finish', async () => {
    const { player, walk } = walker(
      bladeOf({ lifetime: 0.5 }, { main: { loop: false, startDelay: 0.2, duration: 0.3 } }),
    );
    expect(await spanOf(walk(0.15))).toEqual([]);
    expectClose(await spanOf(walk(0.25)), [0.2, 0.4], 1e-4);
    expectClose(await spanOf(walk(0.4)), [0.3, 0.5], 1e-4);
    expect(player.playing).toBe(true);
    expect(await spanOf(walk(0.25))).toEqual([]);
    expect(player.playing).toBe(false);
  });

  it('draws nothing across a teleport, and stays within its bounds', async () => {
    const { player, walk, jump } = walker(bladeOf({ lifetime: 10 }));
    walk(20);
    const longest = async () => Math.max(...(await segmentsOf(player)).map(({ from, to }) => to[0] - from[0]));
    expectClose(await spanOf(player), [10, 20], 1e-3);
    expect(player.radius).toBeGreaterThan(Math.hypot(10, 1));
    jump();
    expect(await longest()).toBeLessThan(0.1);
    expectClose(await spanOf(walk(0.5)), [10.5, 120.5], 1e-3);
    expect(await longest()).toBeLessThan(0.1);
  });

  it("follows a game's nodes, and shares a draw with other instances", async () => {
    const { scene, load, frame } = game(backend);
    const prefab = await load(bladeOf(ends), points);
    const swords = [0, 0.5].map((turns) => {
      const [base, tip] = [new TransformNode('base', scene), new TransformNode('tip', scene)];
      const turnTo = (more: number) => {
        base.position.fromArray(onCircle(1, turns + more));
        tip.position.fromArray(onCircle(3, turns + more));
      };
      turnTo(0);
      prefab.spawn({ parameters: { base, tip } });
      return turnTo;
    });
    await frame();
    let last;
    for (let eighth = 1; eighth <= 4; eighth++) {
      for (const turnTo of swords) turnTo(eighth / 8);
      last = await frame(1, 1 / 30);
    }
    expect(last!.drawCalls).toBe(1);
    // A whole ring, at 8 pixels a metre.
    expectClose([last!.lit / (64 * Math.PI * 8)], [1], 0.02);
  });
});

/** Its node `Arm` makes half a turn about Z, from +Y through +X, in 4 steps. */
function armGltf() {
  const gltf = new GltfBuilder();
  const turns = [0, 1, 2].flatMap((key) => [0, 0, Math.sin((key * Math.PI) / 4), Math.cos((key * Math.PI) / 4)]);
  const sampler = { input: gltf.add('SCALAR', [0, 2 / 60, 4 / 60]), output: gltf.add('VEC4', turns) };
  return gltf.text({
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { name: 'Arm' }],
    meshes: [{ primitives: [{ attributes: { POSITION: gltf.add('VEC3', unitTriangle) } }] }],
    animations: [
      { name: 'Cut', samplers: [sampler], channels: [{ sampler: 0, target: { node: 1, path: 'rotation' } }] },
    ],
  });
}

const quarters = (x: number, y: number) => [x < 8 ? 255 : 0, y < 8 ? 255 : 0, 255, 255];
const inFolder = folderWith({ 'arm.gltf': armGltf(), 'quarters.png': pngOf(16, 16, quarters) });

describe.each(routes)('a blade trail from the $backend on $api', (route) => {
  function swung(rest: object, job: object = {}) {
    const sockets = Object.entries({ base: 1, tip: 3 }).map(([point, y]) => ({
      point,
      bone: 'Arm',
      position: [0, y, 0],
    }));
    const mesh = { model: 'arm.gltf', animation: 'Cut', loopAnimation: false, sockets, dissolve: { amount: 1 } };
    const effect = effectOf(bladeOf(ends, rest as never), { ...points, meshes: [mesh] });
    return draw([], { ...route, effect, time: 4 / 60, ...job }, inFolder('fx.vfx'));
  }

  it('is half a ring, with the left of its texture at the head and the top at the tip', async () => {
    const picture = await swung({ trailMaterial: { texture: 'quarters.png' } });
    const { count, ...box } = picture.lit();
    expect(box).toEqual({ x: [40, 70], y: [10, 70] });
    expectClose([count / (400 * Math.PI)], [1], 0.02);
    expect([picture.at(50, 50), picture.at(58, 58), picture.at(50, 30), picture.at(58, 22)]).toEqual([
      quarters(0, 8).slice(0, 3),
      quarters(0, 0).slice(0, 3),
      quarters(8, 8).slice(0, 3),
      quarters(8, 0).slice(0, 3),
    ]);
  });

  it('does not turn to the camera', async () => {
    expect((await swung({}, { camera: [-4, 0, 0] })).lit().count).toBe(0);
  });

  it("gives a material's curves the age of each point", async () => {
    const trailMaterial = { texture: 'builtin:white', intensity: { curve: keys([0, 1], [1, 0]) } };
    // The middle of the swing is half a lifetime old.
    const picture = await swung({ trailMaterial }, { time: 32 / 60 });
    expectClose(picture.at(60, 40), levels(0.5, 0.5, 0.5), 1);
  });
});
