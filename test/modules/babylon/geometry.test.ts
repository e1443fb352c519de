/** Rings, decals and the rest of the renderer, from rendered pixels. */
import { describe, expect, it } from 'vitest';
import { memoized } from '../../../modules/base/memoized';
import { levels, routes, square } from '../../support/pictures';
import { image, Seen, type Shot, useShots, uvImage } from '../../support/shots';
import { expectClose } from '../../support/simulation';

const shoot = useShots();

type Settings = Parameters<typeof square>[0] & object;
let made = 0;
const drawn = (renderer: object, { main, ...rest }: Settings = {}) =>
  square({ name: `System ${made++}`, main: { startLifetime: 100, ...main }, renderer, ...rest });
const alone = (...system: Parameters<typeof drawn>): Shot => ({ systems: [drawn(...system)] });
const differences = (a: Seen, b: Seen) =>
  a.pixels.flatMap(({ x, y, color }, i) =>
    color.some((level, channel) => Math.abs(level - b.levels[3 * i + channel]) > 2)
      ? `${[x, y]}: ${color} / ${b.levels.slice(3 * i, 3 * i + 3)}`
      : [],
  );
const showingUv = { material: { texture: uvImage } };

describe.each(routes)('meshes from the $backend on $api', (route) => {
  const ring = (ring: object) => ({ renderMode: 'mesh', model: 'builtin:ring', ring });
  const size = (startSize: number, more = {}) => ({ main: { startSize, ...more } });
  const half = { innerRadius: 0.5, outerRadius: 1, arc: 180, segments: 32 };

  /** Half-clear and upright, one of them mirrored: as pieces, and then with the far faces drawn as a model's are. */
  const tubes = [
    [360, 0],
    [300, 100],
    [300, 230],
  ].flatMap(([arc, yaw], i) =>
    [1000, 1001].map((maxParticles) => ({
      ...alone(
        { ...ring({ innerRadius: 1, outerHeight: 1, arc }), alignment: 'local', flip: [i % 2, 0, 0] },
        {
          ...size(2, { maxParticles, startColor: [1, 1, 1, 0.6] }),
          ...showingUv,
          transform: { rotation: [90, yaw, 0] },
        },
      ),
      camera: [0, 1, -4] as const,
    })),
  );

  it('draws rings of any shape along with billboards, and has a dome, a scale and several models', async () => {
    const seen: Record<string, Seen> = await shoot(route, {
      faded: alone(ring({ ...half, endFade: 0.25 }), size(4)),
      mapped: alone(ring({ ...half, endFade: 0 }), { ...size(4), ...showingUv }),
      instanced: alone(ring({ ...half, endFade: 0 }), { ...size(4, { maxParticles: 1001 }), ...showingUv }),
      ...Object.fromEntries(tubes.map((shot, i) => [`tube ${i}`, shot])),
      disc: alone(ring({ innerRadius: 0, segments: 4 }), { ...size(4), ...showingUv }),
      crescent: alone(ring({ ...half, endFade: 0, taper: 1 }), size(4)),
      tube: {
        ...alone(ring({ innerRadius: 1, outerHeight: 1.5 }), size(2, { startRotation3D: true, startRotationX: 90 })),
        orthographic: true,
      },
      many: {
        systems: Array.from({ length: 12 }, (_, i) =>
          drawn(i % 4 === 1 ? {} : ring({ innerRadius: i / 12, arc: 30 * i + 30, segments: 8 + 9 * i }), {
            material: { blend: i % 2 ? 'alpha' : 'additive', dissolve: { amount: i % 3 ? 0 : { min: 0, max: 0.1 } } },
          }),
        ),
      },
      dome: { ...alone({ renderMode: 'mesh', model: 'builtin:dome', modelScale: [2, 1, 1] }), orthographic: true },
      weighted: {
        ...alone(
          {
            renderMode: 'mesh',
            model: 'builtin:quad',
            modelWeight: 3,
            ring: { innerRadius: 0.9 },
            otherModels: [{ model: 'builtin:dome', weight: 0 }, { model: 'builtin:ring' }],
          },
          {
            ...size(3),
            emission: { rateOverTime: 0, bursts: [{ count: 200 }] },
            material: { blend: 'additive', tint: [1 / 255, 1 / 255, 1 / 255, 1] },
          },
        ),
        orthographic: true,
      },
    });
    const polar = ({ x, y }: { x: number; y: number }) => ({
      r: Math.hypot(x, y),
      u: 0.5 + Math.atan2(x, y) / Math.PI,
    });

    expectClose(seen.mapped.box, [-4, 4, 0, 4], 0.01);
    expect(seen.mapped.lit.length / 64).toBeCloseTo((Math.PI * (16 - 4)) / 2, 0);
    for (const pixel of seen.mapped.lit) {
      const { r, u } = polar(pixel);
      expectClose(pixel.color, [256 * u, (256 * (r - 2)) / 2, 255], 3);
    }
    expect(differences(seen.instanced, seen.mapped)).toEqual([]);
    for (let i = 0; i < tubes.length; i += 2) {
      expect(seen[`tube ${i}`].lit.length).toBeGreaterThan(400);
      expect(differences(seen[`tube ${i}`], seen[`tube ${i + 1}`]), `tube ${i}`).toEqual([]);
    }
    // Alpha is 0 at both ends, and whole a quarter of the way along.
    for (const pixel of seen.faded.pixels.filter((_, i) => seen.mapped.levels[3 * i + 2] > 0)) {
      const share = Math.min(4 * (0.5 - Math.abs(polar(pixel).u - 0.5)), 1);
      expect(Math.abs(pixel.color[0] - 255 * share ** 2 * (3 - 2 * share))).toBeLessThan(2);
    }
    // Even with four segments, U is the same all along a spoke.
    for (const steps of [2, 7, 14]) expectClose(seen.disc.at(32 + steps, 31 - steps).slice(0, 1), [256 * 0.625], 2);
    for (const pixel of seen.crescent.lit)
      expect(polar(pixel).r).toBeGreaterThan(4 - 2 * Math.sin(Math.PI * polar(pixel).u) - 0.03);
    expect(seen.crescent.at(32, 15)).toEqual([255, 255, 255]);
    expectClose(seen.tube.box, [-2, 2, 0, 3], 0.01);
    expect([seen.many.draws, seen.many.lit.length > 500]).toEqual([1, true]);

    expectClose(seen.dome.box, [-2, 2, 0, 1], 0.01);
    expect(seen.dome.lit.length / 64).toBeCloseTo(Math.PI, 1);
    // Each particle adds one level: to the middle if it is a quad, and 2.8 m out if it is a ring.
    const [quads, rings] = [seen.weighted.at(22, 22)[0], seen.weighted.at(32, 9)[0]];
    expect(quads + rings).toBe(200);
    expect(Math.abs(quads - 150)).toBeLessThan(20);
    expect(seen.weighted.at(33, 28)[0]).toBe(quads);
  });
});

describe.each(routes)('quads from the $backend on $api', (route) => {
  const tall = { main: { startSize3D: true, startSize: 0.5, startSizeY: 3 } };
  const moving = (rotation: number[], more = {}) => ({
    transform: { rotation },
    main: { startSize: 1, startSpeed: 1e-3, ...more },
    shape: { enabled: false },
  });

  it('stay upright, stretch freely or by the camera, and are lit flat', async () => {
    const rolled = (renderer: object): Shot => ({ ...alone(renderer, tall), turn: [0, 0, 90] });
    const freeform = { renderMode: 'stretch', freeformStretching: true, lengthScale: 3 };
    const byCamera = { renderMode: 'stretch', lengthScale: 1, velocityScale: 0.1, cameraVelocityScale: 0.5 };
    const lit = { material: { lit: true, lightWrap: 0, texture: 'builtin:white' } };
    const seen = await shoot(
      route,
      {
        rolls: rolled({ alignment: 'facing' }),
        facing: rolled({ alignment: 'facing', allowRoll: false }),
        view: rolled({ allowRoll: false }),
        sideOn: alone(freeform, moving([0, 90, 0])),
        headOn: alone(freeform, moving([0, 0, 0])),
        rising: alone(freeform, { ...moving([-90, 0, 0]), ...showingUv }),
        unturned: alone({ ...freeform, rotateWithStretchDirection: false }, { ...moving([-90, 0, 0]), ...showingUv }),
        still: alone(byCamera, moving([0, 90, 0])),
        passed: { ...alone(byCamera, moving([0, 90, 0])), velocity: [0, 40, 0] },
        cut: { ...alone(byCamera, moving([0, 90, 0])), velocity: [0, 220, 0] },
        round: alone({}, lit),
        flat: alone({ normalDirection: 1 }, lit),
      },
      { sun: [Math.sin(Math.PI / 3), 0, 0.5] },
    );
    expectClose(seen.rolls.box, [-0.25, 0.25, -1.5, 1.5], 0.01);
    for (const { box } of [seen.facing, seen.view]) expectClose(box, [-1.5, 1.5, -0.25, 0.25], 0.01);

    expectClose(seen.sideOn.box, [-1.5, 1.5, -0.5, 0.5], 0.01);
    expectClose(seen.headOn.box, [-0.5, 0.5, -0.5, 0.5], 0.01);
    for (const { box } of [seen.rising, seen.unturned]) expectClose(box, [-0.5, 0.5, -1.5, 1.5], 0.01);
    // Near the leading end, U is low if the texture turns, and V is high if it does not.
    expectClose([seen.rising.at(32, 21)[0], seen.unturned.at(32, 21)[1]], [16, 240], 3);

    // Half of 40 m/s, for 0.1 s, is 2 m more.
    expectClose(seen.passed.box, [-0.5, 0.5, 0, 3], 0.01);
    for (const { box } of [seen.still, seen.cut]) expectClose(box, [-1, 0, -0.5, 0.5], 0.01);

    expect(seen.round.at(25, 32)[0]).toBeGreaterThan(seen.round.at(38, 32)[0] + 100);
    expectClose([seen.flat.at(25, 32)[0], seen.flat.at(38, 32)[0]], levels(0.5, 0.5), 2);
  });
});

describe('decals', () => {
  const heightAt = (x: number, z: number) => 0.35 * Math.sin(0.9 * x) * Math.cos(0.7 * z);
  const disc = image(64, 64, (x, y) => [255, 255, 255, Math.hypot(x - 31.5, y - 31.5) < 32 ? 255 : 0]);
  const decal = (more: Settings = {}, renderer = {}) =>
    alone({ renderMode: 'decal', ...renderer }, { ...showingUv, ...more, main: { startSize: 3, ...more.main } });
  const fromAbove = { camera: [0, 4, 0], turn: [90, 0, 0] } as const;
  const mapView = { ...fromAbove, orthographic: true };

  /** The X and Z at which a pixel's line of sight meets the hills. */
  function hit({ x, y }: { x: number; y: number }, { camera, turn, orthographic }: Shot) {
    if (orthographic) return [x, y];
    const pitch = (turn![0] * Math.PI) / 180;
    const way = [x / 4, (y / 4) * Math.cos(pitch) - Math.sin(pitch), (y / 4) * Math.sin(pitch) + Math.cos(pitch)];
    for (let depth = 0; depth < 10; depth += 0.004) {
      const [px, py, pz] = way.map((part, axis) => camera![axis] + part * depth);
      if (py < heightAt(px, pz)) return [px, pz];
    }
    return [Infinity, Infinity];
  }

  const hitsOf = memoized((shot: Shot) => new Seen([], 0).pixels.map((pixel) => hit(pixel, shot)));

  /** Each pixel shows the point of the picture that lies over its ground, and nothing beyond the box. */
  function expectProjected(seen: Seen, shot: Shot) {
    let inside = 0;
    const wrong = seen.pixels.filter((pixel, i) => {
      const [x, z] = hitsOf(shot)[i];
      const out = Math.max(Math.abs(x), Math.abs(z));
      if (out > 1.45) return out > 1.55 && pixel.color[2] > 0;
      inside++;
      const expected = [(x / 3 + 0.5) * 256, (z / 3 + 0.5) * 256, 255];
      return expected.some((level, i) => Math.abs(level - pixel.color[i]) > 6);
    });
    expect(wrong.slice(0, 3)).toEqual([]);
    expect(inside).toBeGreaterThan(300);
  }

  const views = {
    above: { ...decal(), ...fromAbove },
    map: { ...decal(), ...mapView },
    aslant: { ...decal(), camera: [0.5, 2.5, -2.5], turn: [45, 0, 0] },
    inside: { ...decal(), camera: [0.2, 1, -0.6], turn: [50, 0, 0] },
  } satisfies Record<string, Shot>;

  it.each([
    ...routes.map((route) => ({ route, setting: {} })),
    { route: routes[0], setting: { rightHanded: true, reverseDepth: true } },
    { route: routes[2], setting: { rightHanded: true, reverseDepth: true } },
    { route: routes[1], setting: { logDepth: true } },
    { route: routes[2], setting: { logDepth: true } },
  ])('lie on hills, seen from outside or inside the box: $route.backend on $route.api, $setting', async (each) => {
    const { map, ...inPerspective } = views;
    // Logarithmic depth holds W, which an orthographic camera lacks.
    const shots: Record<string, Shot> = 'logDepth' in each.setting ? inPerspective : { ...inPerspective, map };
    const seen = await shoot(each.route, shots, { hills: true, ...each.setting });
    for (const name in shots) expectProjected(seen[name], shots[name]);
  });

  it.each(routes)('are whole, turn, fade and take materials, from the $backend on $api', async (route) => {
    const white = (material = {}, renderer = {}, main = {}) => ({
      ...decal({ main, material: { texture: 'builtin:white', ...material } }, renderer),
      ...mapView,
    });
    const smoke = drawn({}, { transform: { position: [0, 1, 0] }, main: { startSize: 1, startColor: [1, 0, 0, 1] } });
    const seen = await shoot(
      route,
      {
        disc: white({ texture: disc }),
        spun: { ...decal({ main: { startRotation: 90 } }), ...mapView },
        yawed: { ...decal({ transform: { rotation: [0, 90, 0] } }), ...mapView },
        slopes: white({}, { decal: { fadeAngles: [5, 12] } }),
        thin: white({}, {}, { startSize3D: true, startSizeY: 3, startSizeZ: 0.2 }),
        soft: white({ softDistance: 3 }),
        layered: white({
          mask: { texture: uvImage, channel: 'green', uv: { scaleY: -1 } },
          detail: { texture: uvImage, mode: 'multiply' },
        }),
        eroded: white({ dissolve: { amount: 0.5, noiseTexture: uvImage, edgeWidth: 0, glowWidth: 0 } }),
        rimmed: white({ tint: [0, 0, 0, 1], rim: { power: 1, color: [1, 1, 1, 1] } }),
        flat: white({}, { decal: { project: false } }),
        halved: white({ resolutionScale: 0.5 }),
        under: { systems: [smoke, ...white({ blend: 'opaque' }, { sortingFudge: -5 }).systems], ...mapView },
      },
      { hills: true },
    );
    for (const { x, y, color } of seen.disc.pixels) {
      const beyond = Math.hypot(x, y) - 1.5;
      if (beyond < -0.3) expect(color[0]).toBe(255);
      else if (Math.abs(beyond) > 0.05) expect(color[0] > 128, `${[x, y]}`).toBe(beyond < 0);
    }
    // A quarter turn clockwise takes the top to +X.
    for (const turned of [seen.spun, seen.yawed]) expectClose(turned.at(41, 31), [123, 229, 255], 3);
    const within = ({ pixels }: Seen) => pixels.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) < 1.3);
    const slopeAt = (x: number, z: number) =>
      (Math.atan(Math.hypot(heightAt(x + 1e-3, z) - heightAt(x, z), heightAt(x, z + 1e-3) - heightAt(x, z)) * 1e3) *
        180) /
      Math.PI;
    const levelsWhere = (shot: Seen, isSo: (x: number, z: number) => boolean) => [
      ...new Set(within(shot).flatMap(({ x, y, color }) => (isSo(x, y) ? color[0] : []))),
    ];
    expect(levelsWhere(seen.slopes, (x, z) => slopeAt(x, z) > 14)).toEqual([0]);
    expect(Math.min(...levelsWhere(seen.slopes, (x, z) => slopeAt(x, z) < 8))).toBeGreaterThan(128);
    expect(levelsWhere(seen.thin, (x, z) => Math.abs(heightAt(x, z)) > 0.11)).toEqual([0]);
    expect(levelsWhere(seen.thin, (x, z) => Math.abs(heightAt(x, z)) < 0.09)).toEqual([255]);
    for (const { x, y, color } of within(seen.soft))
      expectClose([color[0]], [(255 * (1.5 - Math.abs(heightAt(x, y)))) / 3], 2);
    for (const { x, y, color } of within(seen.layered)) {
      const [u, v] = [x / 3 + 0.5, y / 3 + 0.5];
      expectClose(color, [256 * u * (1 - v), 256 * v * (1 - v), 255 * (1 - v)], 3);
    }
    expect([levelsWhere(seen.eroded, (x) => x < -0.1), levelsWhere(seen.eroded, (x) => x > 0.1)]).toEqual([[0], [255]]);
    // The rim goes by the ground's own slope.
    const rim = 1 - Math.cos((slopeAt(0.06, 0.06) * Math.PI) / 180);
    expectClose(seen.rimmed.at(32, 31), levels(rim, rim, rim), 3);
    // This is what the hills do to a flat one.
    expect(levelsWhere(seen.flat, (x, z) => heightAt(x, z) > 0.01)).toEqual([0]);
    expect(levelsWhere(seen.flat, (x, z) => heightAt(x, z) < -0.01)).toEqual([255]);
    expect(levelsWhere(seen.halved, () => true)).toEqual([255]);
    expect([seen.under.at(32, 32), seen.under.at(40, 32)]).toEqual([
      [255, 0, 0],
      [255, 255, 255],
    ]);
    // The other is the pass that reads the depth.
    expect(seen.under.draws).toBe(seen.disc.draws);
  });

  it.each([routes[0], routes[2]])('spare walls, outline nothing, and can be aimed at one, on $api', async (route) => {
    // Its smallest mip levels are grey, and its middle is black.
    const frame = image(64, 64, (x, y) =>
      Array(3)
        .fill(Math.hypot(x - 31.5, y - 31.5) < 24 ? 0 : 255)
        .concat(255),
    );
    const aimed = {
      transform: { position: [0, 2, -0.25], rotation: [0, 180, 0] },
      shape: { shapeType: 'box', scale: [0, 0, 0], alignToDirection: true },
    };
    const view = { camera: [0, 3, -3], turn: [45, 0, 0] } as const;
    const seen = await shoot(
      route,
      {
        floor: { ...decal({ material: {} }), ...view },
        framed: {
          ...decal({ main: { startSize: 12 }, material: { texture: frame } }, { decal: { fadeAngles: [180, 180] } }),
          ...view,
        },
        wall: { ...decal({ ...aimed, main: { startSize: 1 } }), camera: [0, 2, -4.25] },
      },
      {
        boxes: [
          [
            [0, -0.5, 0],
            [7, 1, 7],
          ],
          [
            [0.03, 2, 0],
            [1.1, 4, 0.5],
          ],
        ],
      },
    );
    expect([seen.floor.at(32, 28)[0], seen.floor.at(32, 40)[0], seen.floor.at(40, 32)[0]]).toEqual([0, 255, 255]);
    expect(seen.framed.lit.filter(({ x, y }) => Math.abs(x) < 1.5 && Math.abs(y) < 1.5).slice(0, 3)).toEqual([]);
    expectClose(seen.wall.box, [-0.5, 0.5, -0.5, 0.5], 0.01);
    expectClose(seen.wall.at(34, 29), [208, 208, 255], 3);
  });
});
