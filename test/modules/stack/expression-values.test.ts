import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../modules/authoring/unity/export/export-prefab';
import { formatNotes } from '../../../modules/base/report';
import { forecastOf } from '../../../modules/compiler/forecast/forecast-of';
import { longestLife } from '../../../modules/compiler/forecast/lifetime';
import { evaluateCurve } from '../../../modules/fields/curves';
import { parseEffect } from '../../../modules/format/read';
import { serializeEffect } from '../../../modules/format/write';
import { hostLeaves, randomExpression, randomParameters, randomScriptedSystem } from '../../support/random-expressions';
import {
  backends,
  burstOf,
  drawnBy,
  effectOf,
  expectClose,
  handlesOf,
  keys,
  single,
  useSimulations,
} from '../../support/simulation';
import { withValues } from '../../../modules/format/parameters';
import { libraryOf } from '../../support/models';

const { play, create } = useSimulations();

const is = (expression: string) => ({ expression });
const power = { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 };
const fire = {
  colors: [
    { time: 0, color: [1, 0, 0] },
    { time: 1, color: [0, 0, 1] },
  ],
  alphas: [{ time: 0, alpha: 1 }],
};
const top = {
  parameters: [
    power,
    { name: 'glow', type: 'color', default: [1, 0.5, 0.25, 1] },
    { name: 'fire', type: 'gradient', default: fire },
    { name: 'target', type: 'point', default: [3, 4, 0] },
  ],
};
const scaled = {
  main: { loop: false, startLifetime: is('1 + power'), startSpeed: is('4 * power'), startSize: 0 },
  emission: { rateOverTime: 0, bursts: [{ count: is('lerp(10, 50, power)') }] },
};

describe.each(backends)('on the %s', (backend) => {
  it('bursts 30 for lerp(10, 50, power) at 0.5, and follows the parameter with the same kernels and bounds', async () => {
    const player = play(backend, scaled, top).run(30);
    const { plan, radius } = player;
    const first = await player.particles();
    expectClose([first.length, first[0].lifetime], [30, 1.5]);
    expectClose(first[0].position, [0, 0, 1]);

    player.setParameter('power', 1);
    player.restart();
    const second = await player.run(119).particles();
    expect([second.length, player.plan === plan, player.radius]).toEqual([50, true, radius]);
    expect(second[0].position[2]).toBeLessThan(radius);
  });

  it('reads the particle, time, colours, gradients, points and Custom Data', async () => {
    const system = single(
      { startLifetime: 2, startSpeed: 3, startColor: is('glow'), startSize: is('1 + id') },
      {
        emission: burstOf(2),
        colorOverLifetime: { color: is('fire') },
        sizeOverLifetime: { size: is('custom1.x') },
        customData: {
          custom1Mode: 'vector',
          custom1X: { curve: keys([0, 0], [1, 8]) },
          custom2Mode: 'vector',
          custom2X: is('age + 10 * life + 100 * time'),
          custom2Y: is('position.z + 10 * speed + velocity.z / dt'),
          custom2Z: is('length(target - emitter)'),
          custom2W: is('1 / (power - 0.5)'),
        },
      },
    );
    const [, particle] = await play(backend, system, top).run(30).particles();
    expectClose(particle.color, [0.75, 0, 0.0625, 1]);
    expectClose(particle.size, [4, 4, 4]);
    expectClose(particle.custom2!, [53, 211.5, 5, 0], 1e-3);
  });

  it("works out a sub-emitter's delay and count in its parent", async () => {
    const child = {
      name: 'Child',
      main: { loop: false, startDelay: is('power') },
      emission: { rateOverTime: 0, bursts: [{ count: is('power * 8') }] },
    };
    const parent = single(
      {},
      { subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Child' }] }, children: [child] },
    );
    const player = create(backend, parent, top);
    player.setParameter('power', 0.25);
    player.play();
    expect((await player.run(14).particles(1)).length).toBe(0);
    expect((await player.run(2).particles(1)).length).toBe(2);
  });
});

it('works out rates and delays on the host, from time, parameters and points', async () => {
  const count = async (rateOverTime: string, main = {}) =>
    (
      await play('cpu', { main, emission: { rateOverTime: is(rateOverTime) }, transform: { position: [3, 0, 0] } }, top)
        .run(120)
        .particles()
    ).length;
  expect(await count('20.25 * time')).toBe(40);
  expect(await count('101 * t')).toBe(40);
  expect(await count('10 * distance(target, emitter)')).toBe(80);
  expect(await count('20', { startDelay: is('3 * power') })).toBe(10);
  expect(await count('-5 / (power - 0.5)')).toBe(0);
});

it('gives each use of random() a number of its own', async () => {
  const customData = { custom1Mode: 'vector', custom1X: is('random() - random()'), custom1Y: is('random(2, 3)') };
  const player = play('cpu', single({}, { emission: burstOf(200), customData })).run(1);
  const values = async () => (await player.particles()).map(({ custom1 }) => custom1!);
  const before = await values();
  expect(new Set(before.map(([x]) => x)).size).toBe(200);
  expect(before.every(([, y]) => y >= 2 && y < 3)).toBe(true);
  player.run(5);
  expect(await values()).toEqual(before);
});

it('gives the same bits on the host as in a kernel', async () => {
  for (const texts of fc.sample(fc.array(randomExpression(hostLeaves, 3), { minLength: 4, maxLength: 4 }), 60)) {
    const names = ['custom1X', 'custom1Y', 'custom1Z', 'custom1W'] as const;
    const customData = { custom1Mode: 'vector', ...Object.fromEntries(names.map((name, i) => [name, is(texts[i])])) };
    const player = play('cpu', single({}, { customData }), { parameters: randomParameters }).run(1);
    const onHost = names.map((name) => evaluateCurve(player.effect.systems[0].customData[name], 0, 0) + 0);
    expect((await player.particles())[0].custom1, texts.join('\n')).toEqual(onHost);
  }
});

it('gives the same particles on both back ends for random expressions and scripts', async () => {
  for (const system of fc.sample(randomScriptedSystem, 6)) {
    const [cpu, gpu] = await Promise.all(
      backends.map((backend) => play(backend, system, { parameters: randomParameters }).run(20).particles()),
    );
    expect(cpu.length).toBe(40);
    expect(cpu.flatMap((particle) => Object.values(particle).flat()).every(Number.isFinite)).toBe(true);
    expect(gpu, JSON.stringify(system)).toEqual(cpu);
  }
});

describe('an effect', () => {
  const effect = effectOf(scaled, top);

  it("takes its bounds, lifetime and peak from the parameter's range, and follows a new range", () => {
    const plain = effectOf({ main: { ...scaled.main, startLifetime: 2, startSpeed: 4 }, emission: burstOf(50) });
    expect([forecastOf(effect).radius, forecastOf(effect).peak]).toEqual([forecastOf(plain).radius, 50]);
    const wider = { ...effect, parameters: [{ ...effect.parameters[0], max: 2 }] };
    expect(forecastOf(wider).peak).toBe(90);
    expect(longestLife(effect.systems[0])).toBe(2);
  });

  it('saves its expressions and scripts', () => {
    const scripted = effectOf({ ...scaled, script: { enabled: false, update: 'size *= power\r\n' } }, top);
    expect(parseEffect(serializeEffect(scripted), 'a.vfx')).toEqual(scripted);
  });

  it('is refused with the place, the field, the column and the cause', () => {
    const text = serializeEffect(effect).replace('50, power', '50, age');
    expect(() => parseEffect(text, 'a.vfx')).toThrow(
      /^a\.vfx:\d+:\d+: systems\[0\]\.emission\.bursts\[0\]\.count: column 14: "age" is not known here\. This field is worked out for the whole system/,
    );
    expect(() => effectOf({ main: { startSize: is('velocity.y') } })).toThrow(
      'before the particle has its start values',
    );
    const heavy = { script: { update: 'velocity += curl(position);'.repeat(5) } };
    expect(() => effectOf(Array(40).fill(heavy))).toThrow('together pass the limit of 65536 operations');
  });

  it('checks what a game writes, and changes nothing for a fault', async () => {
    const player = play('cpu', single(), top);
    const [{ main }] = handlesOf(player);
    main.startSize = is('power * 6');
    expect(() => (main.startSize = is('glow'))).toThrow(
      'main.startSize: column 1: this field takes a float; found a vec4.',
    );
    expect((await player.run(1).particles())[0].size).toEqual([3, 3, 3]);
  });

  it('goes to Unity with the nearest plain values, and a report of each', async () => {
    const system = {
      ...scaled,
      sizeOverLifetime: { size: is('life * speed') },
      material: { tint: is('glow') },
      colorOverLifetime: { color: is('fire') },
    };
    const { notes, files } = await exportPrefab(
      withValues(effectOf(system, top), { values: { power: 1 } }),
      '/game/fx.prefab',
      () => Promise.reject(new Error('absent')),
    );
    const report = formatNotes(notes);
    expect(report).toContain('Emission, Count: the expression "lerp(10, 50, power)" became a constant.');
    expect(report).toContain('the expression "life * speed" became a curve, with speed at 0.');
    expect(report).toContain('the expression "fire" became a gradient.');
    const all = [...files.values()]
      .map((bytes) => (typeof bytes === 'string' ? bytes : new TextDecoder().decode(bytes)))
      .join();
    expect(all).toMatch(/countCurve:\s+serializedVersion: 2\s+minMaxState: 0\s+scalar: 50\b/);
  });
});

it('plays the longest chains that the limits allow, one after another', async () => {
  const chain = (start: string) => start + ' + id'.repeat(585);
  const modules = {
    customData: { custom1Mode: 'vector', custom1X: is(chain('position.x')) },
    script: { birth: `position.x = ${chain('lifetime')}`, update: `custom1.x = ${chain('custom1.x')}` },
    sizeOverLifetime: { size: is(chain('custom1.x')) },
    collision: { colliders: [{ shape: 'plane', position: [0, -99, 0] }] },
  };
  const [{ size }] = await play('cpu', single({ startLifetime: is(chain('2')) }, modules))
    .run(2)
    .particles();
  expectClose(size, [2, 2, 2]);
});

it("drives a mesh's dissolve by a parameter", async () => {
  const assets = libraryOf({});
  const meshes = [{ name: 'Body', model: 'builtin:box', dissolve: { amount: is('power * t'), duration: 2 } }];
  await assets.load(effectOf({}, { ...top, meshes }));
  const player = play('cpu', single(), { ...top, meshes }, { assets });
  const amount = () => player.meshes.simulation!.members.get('Body')!.mask.amountAt(1);
  expect(amount()).toBe(0.25);
  player.setParameter('power', 1);
  player.run(1);
  expect(amount()).toBe(0.5);
});

it('lets Custom Data drive a material', async () => {
  const slide = { curve: keys([0, -1], [1, 1]) };
  const customData = { custom1Mode: 'vector', custom1X: slide };
  const drawnWith = async (offsetX: object | number) =>
    drawnBy(play('cpu', single({ startLifetime: 0.4 }, { customData, material: { uv: { offsetX } } })).run(7));
  const driven = await drawnWith(is('custom1.x'));
  expect(driven).toEqual(await drawnWith(slide));
  expect(driven).not.toEqual(await drawnWith(is('custom1.y')));
});

it.each(backends)('reads the place of birth in a start value, on the %s', async (backend) => {
  const main = { startSpeed: is('position.x'), startSize: is('abs(position.x)'), simulationSpace: 'world' };
  const system = { main, transform: { position: [3, 0, 0] }, emission: burstOf(9), shape: { shapeType: 'box' } };
  const particles = await play(backend, system).run(6).particles();
  expect(new Set(particles.map(({ size }) => size[0])).size).toBe(9);
  for (const { position, velocity, size } of particles) expectClose([velocity[2], size[0]], [position[0], position[0]]);
});
