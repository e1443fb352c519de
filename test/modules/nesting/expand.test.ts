import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expandNested } from '../../../modules/compiler/nesting/expand-nested';
import { loops } from '../../../modules/compiler/nesting/playback';
import { evaluateCurve } from '../../../modules/fields/curves';
import { allSystems, type Backend, type Effect } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { mapReferences, referencedFiles } from '../../../modules/format/references';
import { signalNames } from '../../../modules/format/signals';
import { serializeEffect } from '../../../modules/format/write';
import { amountAt } from '../../../modules/simulation/dissolve/amount';
import { projectFolder } from '../../support/environment';
import { backends, burstOf, expectClose, keys, single, useSimulations } from '../../support/simulation';
import { expand, nest, textOf } from './library';

const { play } = useSimulations();

/** By way of its text, as a bundle or the Vite plugin would give it. */
function start(effect: Effect, backend: Backend = 'cpu') {
  const { systems, ...top } = JSON.parse(serializeEffect(effect));
  const player = play(backend, systems, top);
  const names = allSystems(effect).map(({ system }) => system.name);
  return { player, particles: (name: string) => player.particles(names.indexOf(name)) };
}

const namesOf = (effect: Effect) => allSystems(effect).map(({ system }) => system.name);
const systemOf = (effect: Effect, name: string) =>
  allSystems(effect).find(({ system }) => system.name === name)!.system;
const inWorld = { simulationSpace: 'world' };

describe('a file with groups and nested effects', () => {
  const outer = {
    playback: 'once',
    parameters: [{ name: 'tint', type: 'color', default: [1, 0, 0, 1] }],
    systems: [
      {
        name: 'Group',
        group: true,
        children: [nest('Hit', 'hits\\a.vfx', { variant: 'ice', values: { power: 1 }, bindings: { glow: 'tint' } })],
      },
    ],
  };

  it('is saved as it was read, and lists the nested file among its references', () => {
    const effect = parseEffect(textOf(outer), 'a');
    expect(parseEffect(serializeEffect(effect), 'a')).toEqual(effect);
    expect(referencedFiles(effect)).toEqual(['hits/a.vfx']);
    expect(mapReferences(effect, () => 'b.vfx').systems[0].children[0].nested).toMatchObject({
      file: 'b.vfx',
      variant: 'ice',
    });
  });

  it.each([
    [nest('A', 'a.png'), 'nested.file: only a .vfx file'],
    [nest('A', 'a.vfx', {}, { children: [{}] }), 'takes no children'],
    [nest('A', 'a.vfx', { bindings: { a: 'b' } }), 'no parameter named "b"'],
    [nest('A', 'a.vfx', { values: { a: [[[[[[1]]]]]] } }), 'nested.values: expected an object'],
    [{ group: true, emission: {} }, 'emission: a group or a nested effect has no modules'],
    [{ group: true, main: { startDelay: { min: 0, max: 1 } } }, 'is one number'],
    [{ subEmitters: { subEmitters: [{ emitter: 'G' }] }, children: [{ name: 'G', group: true }] }, 'cannot be a group'],
  ])('is refused with the cause: %j', (system, cause) => {
    expect(() => parseEffect(textOf({ systems: [system] }), 'a')).toThrow(cause);
  });
});

describe('a nested effect', () => {
  const thrown = { name: 'Ball', ...single({ ...inWorld, startSpeed: 2, gravityModifier: 1 }) };

  it.each(backends)('plays at its place, turn, scale and delay on the %s', async (backend) => {
    const rest = {
      transform: { position: [1, 2, 3], rotation: [0, 90, 0], scale: [2, 2, 2] },
      main: { startDelay: 0.5 },
    };
    const ball = { ...thrown, transform: { position: [0, 0, 1] } };
    const inner = { systems: [{ name: 'Root', transform: { position: [0, 1, 0] }, children: [ball] }] };
    const alone = start(await expand(inner), backend);
    const nested = start(await expand({ systems: [nest('A', 'a.vfx', {}, rest)] }, { 'a.vfx': inner }), backend);
    nested.player.run(29);
    expect(await nested.particles('A/Ball')).toEqual([]);
    alone.player.run(30);
    nested.player.run(31);
    const [x, y, z] = (await alone.particles('Ball'))[0].position;
    expectClose((await nested.particles('A/Ball'))[0].position, [1 + 2 * z, 2 + 2 * y, 3 - 2 * x], 1e-4);
  });

  it('gives other particles each time that it is used, even under one name, and keeps its links within each use', async () => {
    const rocket = {
      name: 'Rocket',
      ...single({ startLifetime: 0.1, startSpeed: 1 }, { shape: { shapeType: 'sphere' } }),
      subEmitters: { subEmitters: [{ type: 'death', emitter: 'Sparks' }] },
    };
    const inner = { systems: [rocket, { name: 'Sparks', ...single(inWorld), emission: burstOf(3) }] };
    const effect = await expand({ systems: [nest('A', 'a.vfx'), nest('A', './a.vfx')] }, { 'a.vfx': inner });
    expect(namesOf(effect)).toEqual(['A', 'A/Rocket', 'A/Sparks', 'A', 'A 2/Rocket', 'A 2/Sparks']);
    const { player, particles } = start(effect);
    player.run(12);
    const [first, second] = [await particles('A/Sparks'), await particles('A 2/Sparks')];
    expect([first.length, second.length]).toEqual([3, 3]);
    expect(first[0].position).not.toEqual(second[0].position);
  });

  it('takes a value, a variant, or the outer parameter within its own range', async () => {
    const inner = {
      parameters: [{ name: 'power', type: 'number', default: 1, min: 0, max: 20 }],
      variants: [{ name: 'big', values: { power: 5 } }],
      systems: [
        {
          name: 'S',
          ...single(),
          emission: { rateOverTime: 0, bursts: [{ count: { expression: 'float n = power; n' } }] },
        },
      ],
    };
    const systems = [
      nest('Plain', 'a.vfx'),
      nest('Varied', 'a.vfx', { variant: 'BIG' }),
      nest('Set', 'a.vfx', { variant: 'big', values: { Power: 7 } }),
      nest('Bound', 'a.vfx', { values: { power: 7 }, bindings: { power: 'n' } }),
      nest('Held', 'a.vfx', { bindings: { power: 'huge' } }),
    ];
    const parameters = [
      { name: 'n', type: 'number', default: 9, min: 0, max: 10 },
      { name: 'huge', type: 'number', default: 500 },
    ];
    const effect = await expand({ parameters, systems }, { 'a.vfx': inner });
    expect(effect.parameters.map(({ name }) => name)).toEqual([
      'n',
      'huge',
      'Plain_power',
      'Varied_power',
      'Set_power',
    ]);
    const { player, particles } = start(effect);
    player.run(1);
    const counts = ['Plain', 'Varied', 'Set', 'Bound', 'Held'].map(
      async (name) => (await particles(`${name}/S`)).length,
    );
    expect(await Promise.all(counts)).toEqual([1, 5, 7, 9, 20]);
  });

  it('takes its colliders, points, meshes and files along, through two levels', async () => {
    const inner = {
      parameters: [{ name: 'goal', type: 'point', default: [0, 0, 1] }],
      meshes: [{ name: 'Box', dissolve: { amount: { curve: keys([0, 0], [1, 1]) } } }],
      systems: [
        {
          ...thrown,
          material: { texture: '../art/dot.png' },
          homing: { enabled: false, target: 'goal' },
          collision: { colliders: [{ position: [0, -1, 0] }], bounce: 0, radiusScale: 0 },
        },
        { name: 'Edge', shape: { shapeType: 'dissolveEdge' } },
      ],
    };
    const middle = {
      systems: [nest('In', 'deep/a.vfx', {}, { transform: { position: [0, 10, 0] }, main: { startDelay: 1 } })],
    };
    const effect = await expand(
      { meshes: [{ name: 'Own' }], systems: [nest('Mid', 'fx/b.vfx', {}, { transform: { scale: [2, 2, 2] } })] },
      { 'fx/b.vfx': middle, 'fx/deep/a.vfx': inner },
    );
    expect(referencedFiles(effect)).toEqual(['fx/art/dot.png']);
    expect(effect.parameters).toEqual([{ name: 'Mid_In_goal', type: 'point', default: [0, 20, 2] }]);
    expect(systemOf(effect, 'Mid/In/Ball').homing.target).toBe('Mid_In_goal');
    expect(systemOf(effect, 'Mid/In/Edge').shape.dissolvingMesh).toBe('Mid/In/Box');
    const [, box] = effect.meshes;
    expect(box.transform).toMatchObject({ position: [0, 20, 0], scale: [2, 2, 2] });
    expectClose(
      [0.5, 1.25, 2].map((time) => amountAt(box.dissolve, time, 0)),
      [0, 0.25, 1],
    );

    const { player, particles } = start({ ...effect, meshes: [], systems: withoutEdge(effect.systems) });
    player.run(180);
    expect((await particles('Mid/In/Ball'))[0].position[1]).toBeCloseTo(18, 1);
  });

  const withoutEdge = (systems: Effect['systems']): Effect['systems'] =>
    systems
      .filter(({ name }) => !name.endsWith('Edge'))
      .map((each) => ({ ...each, children: withoutEdge(each.children) }));

  it('has signals of its own unless the outer effect has the same, and delays them with its cues', async () => {
    const inner = {
      signals: [{ name: 'impact', time: 1, automatic: true }],
      cues: [
        { name: 'whoosh', time: 0.25 },
        { name: 'boom', after: 'impact' },
      ],
      systems: [{ name: 'Blast', ...single({ startOn: 'impact', stopOn: 'cancel' }) }],
    };
    const systems = [
      nest('A', 'a.vfx'),
      nest('B', 'a.vfx', {}, { main: { startDelay: 2 } }),
      { main: { stopOn: 'cancel' } },
    ];
    const effect = await expand({ systems }, { 'a.vfx': inner });
    expect(signalNames(effect).sort()).toEqual(['A/impact', 'B/impact', 'cancel']);
    expect(effect.cues.slice(2)).toMatchObject([{ time: 2.25 }, { after: 'B/impact', time: 0 }]);
    const { player, particles } = start(effect);
    const counts = async () => [(await particles('A/Blast')).length, (await particles('B/Blast')).length];
    player.run(175);
    expect(await counts()).toEqual([1, 0]);
    player.run(10);
    expect(await counts()).toEqual([1, 1]);
  });

  it('can be any preset, looped or played once, and the result is a file that opens', async () => {
    const folder = join(projectFolder, 'assets/presets');
    const read = async (name: string) => readFileSync(join(folder, name));
    for (const file of readdirSync(folder).filter((name) => name.endsWith('.vfx'))) {
      for (const playback of ['loop', 'once']) {
        const rest = { transform: { rotation: [10, 20, 30], scale: [2, 2, 2] }, main: { startDelay: 0.5 } };
        const outer = parseEffect(textOf({ systems: [nest('It', file, { playback }, rest)] }), 'outer');
        const effect = await expandNested(outer, read, file);
        expect(namesOf(parseEffect(serializeEffect(effect), file))).toEqual(namesOf(effect));
        if (playback === 'once') expect(loops(effect), file).toBe(false);
      }
    }
  });
});

describe('what cannot be nested is named', () => {
  const chain = (length: number, copies: number) =>
    Object.fromEntries(
      Array.from({ length }, (_, i) => [
        `${i}.vfx`,
        { systems: i + 1 < length ? Array.from({ length: copies }, (_, n) => nest(`N${n}`, `${i + 1}.vfx`)) : [{}] },
      ]),
    );
  const first = { systems: [nest('Top', '0.vfx')] };
  const powered = { '0.vfx': { parameters: [{ name: 'power', type: 'number', default: 0, max: 1 }] } };

  it.each<[string, object, Record<string, object>]>([
    ['outer.vfx: Top: 0.vfx could not be loaded: there is no such file.', first, {}],
    [
      'Top: B: A: the nested effects form a cycle: 0.vfx → b.vfx → 0.vfx.',
      first,
      {
        '0.vfx': { systems: [nest('B', 'x/b.vfx')] },
        'x/b.vfx': { systems: [nest('A', '../0.vfx')] },
      },
    ],
    ['Top: 0.vfx:1:', first, { '0.vfx': { sistems: [] } }],
    ['deeper than the limit of 8 levels', first, chain(8, 1)],
    ['passes the limit of 256 systems', first, chain(7, 200)],
    [
      'no more than 64 different files',
      { systems: Array.from({ length: 65 }, (_, i) => nest('A', `${i}.vfx`)) },
      Object.fromEntries(Array.from({ length: 65 }, (_, i) => [`${i}.vfx`, {}])),
    ],
    ['pass the limit of 8 MiB', { systems: Array(200).fill(nest('A', '0.vfx')) }, { '0.vfx': padding() }],
    [
      'pass the limit of 16,000,000 particles',
      { systems: [nest('A', '0.vfx'), nest('B', '0.vfx')] },
      { '0.vfx': { systems: [{ main: { maxParticles: 9e6 } }] } },
    ],
    [
      'its variant does not fit: there is no variant named "ice"',
      { systems: [nest('A', '0.vfx', { variant: 'ice' })] },
      powered,
    ],
    [
      'its value for power does not fit: must be at most 1',
      { systems: [nest('A', '0.vfx', { values: { power: 2 } })] },
      powered,
    ],
    [
      'it is a number, and c is a color',
      {
        parameters: [{ name: 'c', type: 'color', default: [1, 1, 1] }],
        systems: [nest('A', '0.vfx', { bindings: { power: 'c' } })],
      },
      powered,
    ],
    [
      'cannot wait for "go", since its meshes',
      { systems: [nest('A', '0.vfx', {}, { main: { startOn: 'go' } })] },
      { '0.vfx': { meshes: [{}] } },
    ],
  ])('%s', async (message, outer, files) => {
    const asked: string[] = [];
    await expect(expand(outer, files, asked)).rejects.toThrow(message);
    expect(new Set(asked).size).toBe(asked.length);
  });

  /** About 100 KB in no system. */
  function padding(): object {
    const variants = Array.from({ length: 64 }, (_, i) => ({
      name: `v${i}`,
      values: { p: Array(64).fill([1 / 3, 1 / 3, 0]) },
    }));
    return { parameters: [{ name: 'p', type: 'path', default: [[0, 0, 0]] }], variants };
  }

  it('allows the deepest nesting', async () => {
    expect(namesOf(await expand(first, chain(7, 1))).at(-1)).toBe('Top/N0/N0/N0/N0/N0/N0/Particles');
  });
});

describe('a group', () => {
  it('changes no particle, and lets its effect finish, cull and stop as before', async () => {
    const sparks = {
      name: 'Sparks',
      main: { loop: false, duration: 0.1, startLifetime: 0.5, cullingMode: 'pause', stopAction: 'destroy' },
      emission: burstOf(5),
      shape: {},
    };
    const effect = await expand({ systems: [{ name: 'G', group: true, children: [sparks] }] });
    expect(effect.systems[0].main).toMatchObject({ cullingMode: 'pause', stopAction: 'destroy' });
    const [grouped, bare] = [start(effect), start(await expand({ systems: [sparks] }))];
    let finished = 0;
    for (const { player } of [grouped, bare]) player.run(10).onFinished = () => void finished++;
    expect(await grouped.particles('Sparks')).toEqual(await bare.particles('Sparks'));
    for (const { player } of [grouped, bare]) player.run(30);
    expect(finished).toBe(2);
  });

  it('delays what starts with it, in seconds of the effect, and no sub-emitter or system with its own signal', async () => {
    const children = [
      {
        name: 'Fast',
        main: { simulationSpeed: 2, startDelay: { min: 0, max: 1 } },
        subEmitters: { subEmitters: [{ emitter: 'Sub' }] },
      },
      { name: 'Sub' },
      { name: 'Waits', main: { startOn: 'go' } },
      { name: 'Formula', main: { startDelay: { expression: 'float a = 1; a > 0 ? 3 : 4' } } },
    ];
    const effect = await expand({ systems: [{ group: true, main: { startDelay: 1 }, children }] });
    const delays = effect.systems[0].children.map(({ main }) =>
      [0, 1].map((random) => evaluateCurve(main.startDelay, 0, random)),
    );
    expect(delays).toEqual([
      [2, 3],
      [0, 0],
      [0, 0],
      [4, 4],
    ]);
  });
});

describe('the loop switch', () => {
  const flash = { name: 'Flash', main: { loop: false, duration: 0.1, startLifetime: 0.2 }, emission: burstOf(4) };
  const smoke = {
    name: 'Smoke',
    main: {
      loop: false,
      duration: 0.5,
      startDelay: 0.25,
      startLifetime: 1.25,
      startSize: { curve: keys([0, 1], [1, 2]) },
    },
    emission: { rateOverTime: 21, bursts: [{ count: 1, cycleCount: 0, repeatInterval: 0.2 }] },
  };

  it.each(backends)('repeats a one-shot whole, when its last particle has gone, on the %s', async (backend) => {
    const files = { 'flash.vfx': { systems: [flash] } };
    const systems = [nest('A', 'flash.vfx'), smoke];
    const once = start(await expand({ systems }, files), backend);
    const looped = start(await expand({ playback: 'loop', systems }, files), backend);
    const sizes = async ({ particles }: typeof once) => (await particles('Smoke')).map(({ size }) => size[0]);
    for (const { player } of [once, looped]) player.run(70);
    expect((await sizes(once)).length).toBe(13);
    expectClose(await sizes(looped), await sizes(once), 1e-3);
    looped.player.run(49);
    expect((await looped.particles('A/Flash')).length).toBe(0);
    looped.player.run(3);
    expect((await looped.particles('A/Flash')).length).toBe(4);
    looped.player.run(68);
    expect((await sizes(looped)).length).toBe(14);
  });

  it('lets streams go on with no gap', async () => {
    const effect = await expand({ playback: 'loop', systems: [{ main: { loop: false, duration: 1 }, emission: {} }] });
    expect(effect.systems[0]).toMatchObject({ main: { loop: true, duration: 1 }, emission: { rateOverTime: 10 } });
  });

  it('ends nested loops too, and leaves a sub-emitter trailing its parent for its whole life', async () => {
    const trail = {
      name: 'Trail',
      main: { duration: 0.1, startLifetime: 0.1, ...inWorld },
      emission: { rateOverTime: 60 },
    };
    const rocket = {
      name: 'Rocket',
      main: { duration: 0.2, startLifetime: 1, ringBufferMode: 'pauseUntilReplaced' },
      emission: burstOf(1),
      subEmitters: { subEmitters: [{ emitter: 'Trail' }] },
    };
    const effect = await expand(
      { playback: 'once', systems: [nest('A', 'a.vfx')] },
      { 'a.vfx': { playback: 'loop', systems: [rocket, trail] } },
    );
    const { player, particles } = start(effect);
    let isOver = false;
    player.run(50).onFinished = () => void (isOver = true);
    expect((await particles('A/Rocket')).length).toBe(1);
    expect((await particles('A/Trail')).length).toBeGreaterThan(3);
    player.run(30);
    expect(isOver).toBe(true);
  });
});
