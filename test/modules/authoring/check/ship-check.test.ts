import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Capturer } from '../../../../main/server/capture/capturer';
import { readEffect } from '../../../../main/workspace/files/read-effect';
import type { BudgetName } from '../../../../modules/authoring/check/budgets';
import { verdictOf } from '../../../../modules/authoring/check/findings';
import { hundredOf } from '../../../../modules/authoring/check/hundred';
import type { Effect } from '../../../../modules/format/effect';
import { withValue } from '../../../../renderer/document/paths';
import { folderWith } from '../../../support/effect-files';
import { distFolder, projectFolder } from '../../../support/environment';
import { pngOf } from '../../../support/pictures';
import { burstOf, effectOf } from '../../../support/simulation';

/** `alpha` is given the distance from the middle, which is 1 at the sides. */
const round = (side: number, alpha: (radius: number) => number) =>
  pngOf(side, side, (x, y) => [255, 255, 255, 255 * alpha(Math.hypot(2 * x + 1 - side, 2 * y + 1 - side) / side)]);

const path = folderWith({
  'disc.png': round(64, (radius) => +(radius < 0.95)),
  'puff.png': round(64, (radius) => Math.max(1 - radius, 0)),
  'speck.png': round(64, (radius) => +(radius < 0.3)),
  'hoop.png': round(128, (radius) => +(radius > 0.9 && radius < 0.96)),
  'large.png': pngOf(2048, 1280, () => [255, 255, 255, 255]),
});

let capturer: Capturer;
beforeAll(async () => void (capturer = await Capturer.start(distFolder)));
afterAll(() => capturer.close());

/** Motionless particles, 2 m above the ground, for two steps. */
const still = (count: number, { main, ...rest }: Record<string, any> = {}) => ({
  name: 'Subject',
  transform: { position: [0, 2, 0] },
  main: { loop: false, duration: 0.1, startLifetime: 0.25, startSpeed: 0, startSize: 0.2, ...main },
  emission: burstOf(count),
  ...rest,
});
const effectWith = (...systems: object[]) => effectOf(systems, { step: 0.1 });
const measure = (effect: Effect) => capturer.measure(effect, path('effect.vfx'));

async function findings(effect: Effect, budget: BudgetName = 'desktop') {
  return verdictOf(effect, await measure(effect), budget).findings;
}

/** From 4 m, at 45° and 16:9. */
const screenArea = (8 * Math.tan(Math.PI / 8)) ** 2 * (16 / 9);

describe('the figures', () => {
  const white = { texture: 'builtin:white' };

  it('count an expression at the most that its parameters allow', async () => {
    const emission = { rateOverTime: 0, bursts: [{ count: { expression: 'lerp(10, 50, power)' } }] };
    const parameters = [{ name: 'power', type: 'number', default: 0, min: 0, max: 1 }];
    expect((await measure(effectOf(still(0, { emission }), { step: 0.1, parameters }))).cost.particles).toBe(50);
  });

  it('take in the whole of a beam, and a blade that has no particles', async () => {
    const renderer = { renderMode: 'beam', beam: { end: [8, 0, 0] } };
    const beam = await measure(effectWith(still(1, { main: { startSize: 0.5 }, renderer, material: white })));
    expect(beam.distance).toBeGreaterThan(8);
    expect(beam.cost.meanOverdraw).toBeCloseTo((8 * 0.5) / (screenArea * (beam.distance / 4) ** 2), 2);

    const parts = { emission: { enabled: false }, renderer: { renderMode: 'none' }, trailMaterial: white };
    const { cost } = await measure(
      effectWith(still(0, { ...parts, main: { duration: 0.5 }, trails: { mode: 'blade' } })),
    );
    expect(cost).toMatchObject({ particles: 0, drawCalls: 1 });
    expect(cost.meanOverdraw).toBeGreaterThan(0.02);
  });

  it('count the layers of a stack of squares', async () => {
    const { cost, distance, croppedShare } = await measure(
      effectWith(still(5, { main: { startSize: 2 }, material: white })),
    );
    expect([distance, croppedShare]).toEqual([4, 0]);
    expect(cost).toMatchObject({ particles: 5, cpuParticles: 5, drawCalls: 1, peakOverdraw: 5 });
    expect(cost.meanOverdraw).toBeCloseTo((5 * 4) / screenArea, 1);
  });

  it('count a half-resolution pixel as a quarter, and its passes as draw calls', async () => {
    const { cost } = await measure(effectWith(still(8, { material: { ...white, resolutionScale: 0.5 } })));
    expect(cost).toMatchObject({ drawCalls: 3, peakOverdraw: 2 });
  });

  it('give what cropping saves on a disc: the corners of its octagon', async () => {
    const { croppedShare } = await measure(
      effectWith(still(1, { main: { startSize: 2 }, material: { texture: 'speck.png' } })),
    );
    // The margin is 1.5 texels, and the disc is painted in whole ones.
    const across = 0.3 + 4 / 64;
    expect(croppedShare).toBeCloseTo(1 - 2 * (Math.SQRT2 - 1) * across ** 2, 1);
  });

  it('count each texture once, with its mip maps, and GPU systems apart', async () => {
    const material = { texture: 'disc.png' };
    const { cost } = await measure(effectWith(still(3, { material }), still(4, { material, backend: 'gpu' })));
    expect(cost.textureBytes).toBeCloseTo((64 ** 2 * 4 * 4) / 3, -1);
    expect(cost).toMatchObject({ particles: 7, cpuParticles: 3 });
  });

  it("count a layer's image, and the depth pass of a contact glow", async () => {
    const material = { texture: 'disc.png', mask: { texture: 'disc.png' } };
    const [masked, glowing] = [material, { ...material, contact: { width: 1 } }];
    const { cost } = await measure(effectWith(still(1, { material: masked })));
    expect(cost.textureBytes).toBeCloseTo((2 * 64 ** 2 * 4 * 4) / 3, -1);
    expect((await measure(effectWith(still(1, { material: glowing })))).cost.drawCalls).toBe(cost.drawCalls + 1);
  });

  it('count systems that draw together as one call, at full detail from any distance', async () => {
    const thinned = { step: 0.1, cullDistance: 2, detailLevels: [{ distance: 1, emission: 0.1 }] };
    const { cost } = await measure(effectOf([still(20), still(10)], thinned));
    expect(cost).toMatchObject({ particles: 30, drawCalls: 1, peakOverdraw: 30 });
  });

  it('catch a flash of one step in a long effect, and what a sub-emitter adds late', async () => {
    const flash = still(9, { main: { startDelay: 2.35, startLifetime: 0.1, startSize: 1 }, material: white });
    const late = { ...still(40), name: 'Late' };
    const rocket = {
      ...still(1, { main: { startLifetime: 20 }, transform: { position: [1, 2, 0] } }),
      subEmitters: { subEmitters: [{ type: 'death', emitter: 'Late' }] },
    };
    const { cost, systems } = await measure(effectWith(flash, rocket, late));
    expect([cost.particles, systems[0].overdraw > 0]).toEqual([40, true]);
  });
});

const smoke = (material: object) =>
  still(14, { main: { startSize: 2.4 }, material: { texture: 'puff.png', ...material } });
const glow = (startSize: number, startLifetime = 0.25) =>
  still(1, { main: { startSize, startLifetime }, material: { blend: 'additive' } });
const soft = (height: number) => still(1, { transform: { position: [0, height, 0] }, material: { softDistance: 0.5 } });
const sprite = (texture: string, startSize = 0.2) => still(1, { main: { startSize }, material: { texture } });

const cases = [
  {
    title: 'Max Particles is too high',
    has: [still(20, { main: { maxParticles: 5000 } })],
    lacks: [still(20), still(20, { main: { maxParticles: 5000 }, emission: { rateOverDistance: 5 } })],
    fix: 25,
  },
  {
    title: 'Max Particles is too low',
    has: [still(90, { main: { maxParticles: 30 } })],
    lacks: [
      still(30, { main: { maxParticles: 30 } }),
      still(9, { main: { maxParticles: 3, ringBufferMode: 'pauseUntilReplaced' } }),
    ],
    fix: 120,
  },
  {
    title: 'Never culled',
    has: [still(1, { script: { update: 'velocity.y += dt' } })],
    lacks: [still(1, { script: { update: 'velocity.y += dt', bounds: 1 } })],
  },
  { title: 'Screen-filling glow', has: [glow(12)], lacks: [glow(1.5), glow(12, 0.2)], fix: 0.3 },
  { title: 'Soft, with nothing near', has: [soft(1.7)], lacks: [soft(1.55)], fix: 0 },
  { title: 'Cheaper at half resolution', has: [smoke({})], lacks: [smoke({ texture: 'disc.png' })], fix: 0.5 },
  {
    title: 'Many layers over many pixels',
    has: [smoke({ mask: { texture: 'disc.png' }, flow: { texture: 'disc.png' } })],
    lacks: [smoke({ mask: { texture: 'disc.png' } })],
  },
  { title: 'Mostly empty sprite', has: [sprite('speck.png')], lacks: [sprite('disc.png')] },
  { title: 'Mostly empty sprite', has: [sprite('hoop.png', 2)], lacks: [sprite('hoop.png')] },
  {
    title: 'Could share an atlas',
    has: [sprite('disc.png'), sprite('puff.png')],
    lacks: [sprite('disc.png'), sprite('hoop.png')],
  },
  { title: 'Missing or faulty file', has: [sprite('lost.png')], lacks: [sprite('puff.png')] },
];

describe.each(cases)('$title', ({ title, has, lacks, fix }) => {
  it('is found, names its systems, and goes with its fix', async () => {
    const effect = effectWith(still(1, { name: 'Bystander' }), ...has);
    const found = await findings(effect);
    expect(found.map((finding) => finding.title)).toEqual([title]);
    expect(found[0].subjects).toEqual(has.map((_, i) => ({ name: 'Subject', path: ['systems', i + 1] })));
    expect(found[0].fix?.value).toBe(fix);
    if (found[0].fix) expect(await findings(withValue(effect, found[0].fix.path, fix))).toEqual([]);
  });

  it('is not found in a sound effect', async () => {
    expect(await findings(effectWith(...lacks))).toEqual([]);
  });
});

describe('a hundred instances', () => {
  const costOf = async (system: object) => {
    const effect = effectWith(system);
    return hundredOf(effect, await measure(effect));
  };
  const unseen = (count: number, more?: object) =>
    still(count, { main: { maxParticles: count }, renderer: { renderMode: 'none' }, ...more });

  it('are all played if they are light, and scaled up from fewer if they are heavy', async () => {
    const [light, heavy] = [await costOf(unseen(1000)), await costOf(unseen(100_000, { backend: 'auto' }))];
    expect([light.cost.particles, heavy.cost.particles]).toEqual([1e5, 1e7]);
    expect(light.note).toMatch(/^Measured with 100,000 particles/);
    expect(heavy.note).toMatch(/^Scaled up from 5 instances with 500,000 .* GPU systems are not timed/);
    expect([light.cost.frameMilliseconds! > 0, heavy.cost.frameMilliseconds]).toEqual([true, undefined]);
    // A particle has at least a place, a velocity, an age and a lifetime, and the same in either case.
    const [few, many] = [light, heavy].map(({ cost }) => cost.bufferBytes / cost.particles);
    expect([many > 32, many < 100, few / many]).toEqual([true, true, expect.closeTo(1, 0)]);
  });

  it('share a draw, and name the field that sets a system apart, with a fix only where it is harmless', async () => {
    const halved = (name: string, startSize: number) =>
      still(4, { name, main: { startSize }, material: { resolutionScale: 0.5 } });
    const shade = (name: string) => still(1, { name, material: { blend: 'multiply' } });
    const effect = effectWith(still(3), halved('Specks', 0.1), halved('Smoke', 3), shade('Soot'), shade('Ash'));
    const { cost, obstacles } = hundredOf(effect, await measure(effect));
    expect(
      obstacles.map(({ title, subjects, fix }) => [title, subjects.map(({ name }) => name).join(), fix?.path]),
    ).toEqual([
      ['Material › Resolution Scale', 'Specks', ['systems', 1, 'material', 'resolutionScale']],
      ['Material › Resolution Scale', 'Smoke', undefined],
      ['Material › Blend', 'Soot,Ash', undefined],
    ]);
    expect(cost.drawCalls).toBeGreaterThanOrEqual(3);
    expect(await costOf(still(3))).toMatchObject({ cost: { drawCalls: 1 }, obstacles: [] });
  });

  it('take a draw each if they are large, also where fewer are played', async () => {
    const large = still(40_000, { main: { maxParticles: 40_000, startSize: 0.001 } });
    expect(await costOf(large)).toMatchObject({
      cost: { drawCalls: 100 },
      obstacles: [{ field: ['main', 'maxParticles'], fix: undefined }],
    });
  });
});

describe('a budget', () => {
  const unseen = (count: number, rest?: object) =>
    still(count, { main: { maxParticles: count }, renderer: { renderMode: 'none' }, ...rest });
  const layers = (count: number, startSize: number) =>
    still(count, { main: { startSize }, material: { texture: 'builtin:white' } });

  it.each([
    ['Peak particles', [unseen(20_001, { backend: 'gpu' })]],
    ['Peak on the CPU', [unseen(10_001)]],
    [
      'Draw calls',
      Array.from({ length: 13 }, (_, i) =>
        still(1, { material: { blend: i % 2 ? 'multiply' : 'alpha' }, renderer: { sortingOrder: i } }),
      ),
    ],
    ['Mean overdraw', [layers(11, 2)]],
    ['Peak overdraw', [layers(49, 0.2)]],
    ['Texture memory', [sprite('large.png')]],
  ])('is exceeded on mobile and not on desktop: %s', async (title, systems) => {
    const effect = effectWith(...systems);
    const measurement = await measure(effect);
    const { findings: found } = verdictOf(effect, measurement, 'mobile');
    expect(found.map((finding) => [finding.title, finding.subjects[0].name])).toEqual([
      [`${title} over budget`, 'Subject'],
    ]);
    expect(verdictOf(effect, measurement, 'desktop').findings).toEqual([]);
  });

  it('lets layers pile up in a speck, and says so', async () => {
    const effect = effectWith(layers(60, 0.05));
    const measurement = await measure(effect);
    expect(measurement.cost.peakOverdraw).toBe(60);
    expect(verdictOf(effect, measurement, 'mobile')).toEqual({
      findings: [],
      notes: [expect.anything(), expect.stringContaining('too small a spot')],
    });
  });

  it('blames a mesh for the draw calls of its parts', async () => {
    const model = join(projectFolder, 'assets/models/figure.glb');
    const meshes = ['A', 'B', 'C'].map((name) => ({ name, model }));
    const [{ title, subjects }] = await findings(effectOf([still(1)], { step: 0.1, meshes }), 'mobile');
    expect([title, subjects.map(({ name }) => name)]).toEqual(['Draw calls over budget', ['A', 'B', 'C']]);
  });

  it('offers the GPU for too many particles on the CPU', async () => {
    const effect = effectWith(unseen(10_001));
    const [{ fix }] = await findings(effect, 'mobile');
    expect(await findings(withValue(effect, fix!.path, fix!.value), 'mobile')).toEqual([]);
  });
});

it('does not pass what it could not play, and draws no conclusion from it', async () => {
  const main = { startDelay: 1000, maxParticles: 9000 };
  const effect = effectWith(still(1, { main, material: { softDistance: 0.1 } }));
  expect(await findings(effect)).toMatchObject([{ kind: 'unmeasured', subjects: [{ name: 'Subject' }] }]);
});

describe('what a game drives', () => {
  const trail = (rateOverDistance: number, main: object) =>
    effectWith({
      main: { duration: 0.5, startLifetime: 0.5, startSpeed: 0, simulationSpace: 'world', ...main },
      emission: { rateOverTime: 0, rateOverDistance },
    });

  it('is drawn on the move, and passes if it is small', async () => {
    const effect = trail(10, { startSize: 0.2, maxParticles: 100 });
    const measurement = await measure(effect);
    expect(measurement.cost).toMatchObject({ particles: 100, drawCalls: 1 });
    // Its 50 particles lie along the way, and not in one pile.
    expect(measurement.cost.peakOverdraw).toSatisfy((layers: number) => layers >= 1 && layers < 15);
    expect(verdictOf(effect, measurement, 'mobile')).toEqual({
      findings: [],
      notes: [expect.stringContaining('circling at 10 m/s'), expect.stringContaining('Counted as full')],
    });
  });

  it('is drawn from a sample that stands for the rest', async () => {
    const [few, many] = [
      await measure(trail(800, { startSize: 0.2, maxParticles: 4000 })),
      await measure(trail(80_000, { startSize: 0.2, maxParticles: 400_000 })),
    ];
    expect(many.cost.particles).toBe(400_000);
    expect(many.cost.meanOverdraw / few.cost.meanOverdraw).toSatisfy((times: number) => times > 50 && times < 400);
  });
});

it('finds no fault in a missing file that nothing uses', async () => {
  const unused = {
    trailMaterial: { texture: 'lost.png' },
    material: { texture: 'lost.png' },
    renderer: { renderMode: 'none' },
  };
  expect(await findings(effectWith(still(1, unused)))).toEqual([]);
});

it('passes the hit spark on mobile', async () => {
  const file = join(projectFolder, 'assets/presets/hit-spark.vfx');
  const effect = await readEffect(file);
  expect(verdictOf(effect, await capturer.measure(effect, file), 'mobile').findings).toEqual([]);
});
