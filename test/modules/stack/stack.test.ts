import { describe, expect, it } from 'vitest';
import type { Field, Fields } from '../../../modules/fields/fields';
import { emitWasm } from '../../../shaders/language/wasm/emit-wasm';
import { Program } from '../../../modules/compiler/program';
import { stackEntries } from '../../../modules/stack/stack';
import { backends, burstOf, effectOf, keys, useSimulations } from '../../support/simulation';

const { create, play } = useSimulations();
const kernelsOf = ({ update, birth }: Program) =>
  [update, birth].map((kernel) => Buffer.from(emitWasm(kernel)).toString('base64'));
const optional = stackEntries.filter(([, { alwaysOn }]) => !alwaysOn);
const isFinite = (particles: readonly object[]) =>
  particles.flatMap((particle) => Object.values(particle).flat()).every(Number.isFinite);

type Pick = (field: { min: number; max: number }, index: number) => number;

/** A value of the same mode as the default, with every number in it picked anew. Lists get one item. */
function valueFor(field: Field, pick: Pick): unknown {
  switch (field.kind) {
    case 'number':
      return pick(field, 0);
    case 'integer':
      return Math.ceil(pick(field, 0));
    case 'vector':
    case 'range':
    case 'color':
      return field.default.map((_, i) => pick(field, i));
    case 'curve':
      if (typeof field.default === 'number') return pick(field, 0);
      return 'curve' in field.default
        ? { curve: keys([0, pick(field, 0)], [0.5, pick(field, 1)], [0.5, pick(field, 2)]) }
        : field.default;
    case 'gradient':
      return Array.isArray(field.default) ? [0, 1, 2, 3].map((i) => pick({ min: 0, max: 1 }, i)) : field.default;
    case 'group':
      return valuesFor(field.fields, pick);
    case 'list':
      return [valuesFor(field.item, pick)];
    default:
      return field.default;
  }
}
const valuesFor = (fields: Fields, pick: Pick) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, valueFor(field, pick)]));
const near =
  (...values: number[]): Pick =>
  ({ min, max }, i) =>
    Math.min(max, Math.max(min, values[i % values.length]));

/** Every module on, in a system that spawns into another. */
function wholeStack(pick: Pick, main = {}) {
  const system: any = Object.fromEntries(stackEntries.map(([name, { fields }]) => [name, valuesFor(fields, pick)]));
  system.subEmitters.subEmitters[0].emitter = 'Child';
  system.trigger.inside = 'callback';
  Object.assign(system.main, main);
  return { ...system, children: [{ name: 'Child', emission: system.emission }] };
}

describe('the stack', () => {
  it('builds no program when any value of any module changes', () => {
    const [before, after] = [wholeStack(near(0.25, 0.5)), wholeStack(near(2, 0.75))];
    const player = play('cpu', before);
    const programs = player.systems.map(({ program }) => program);
    for (const [name, { fields }] of stackEntries) {
      for (const field of Object.keys(fields)) {
        player.update(
          effectOf({ ...before, [name]: { ...before[name], [field]: after[name][field] }, children: after.children }),
        );
        expect(
          player.systems.every(({ program }, i) => program === programs[i]),
          `${name}.${field}`,
        ).toBe(true);
      }
    }
  });

  it.each(optional)('has the same columns and kernels with %s off as without it', (name) => {
    const whole = wholeStack(near(0.5));
    // Built afresh, since the cache would hand back one program for both.
    const [without, off] = [{}, { [name]: { ...whole[name], enabled: false } }].map(
      (system) => new Program(create('cpu', system).systems[0].plan.compiled.blueprint),
    );
    expect(off.layout.columns).toEqual(without.layout.columns);
    expect(kernelsOf(off)).toEqual(kernelsOf(without));
  });

  it.each(optional)('keeps its particles in place when %s is turned on and off while playing', async (name) => {
    const plain = { main: { startSize: { min: 1, max: 2 } }, emission: burstOf(9) };
    const player = play('cpu', plain).run(5);
    const before = await player.particles();
    const edited = effectOf({ ...plain, [name]: {} });
    for (const effect of [edited, effectOf(plain)]) player.update(effect);
    expect(await player.particles()).toEqual(before);
    player.update(edited);
    const after = await player.run(5).particles();
    expect(after.slice(0, 9).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(isFinite(after)).toBe(true);
  });

  it.each(['local', 'world', 'custom'])(
    'stays finite in %s space with any one value at zero or below',
    async (simulationSpace) => {
      const usual = wholeStack(near(0.5), { simulationSpace, maxParticles: 8 });
      for (const odd of [wholeStack(near(0)), wholeStack(near(-3, -5))]) {
        for (const [name, { fields }] of stackEntries) {
          for (const field of Object.keys(fields).filter((field) => field !== 'simulationSpace')) {
            const player = play('cpu', { ...usual, [name]: { ...usual[name], [field]: odd[name][field] } });
            player.emit(0, {}, 4);
            expect(
              isFinite((await player.run(3).read()).flatMap(({ particles }) => particles)),
              `${name}.${field}`,
            ).toBe(true);
          }
        }
      }
    },
  );
});

describe.each(backends)('the whole stack on the %s', (backend) => {
  it.each([
    ['every value at zero', near(0), 1],
    ['no scale', near(0.5), 0],
    ['each minimum above its maximum', near(0.75, 0.25), -1],
  ])('stays finite with %s', async (_, pick, scale) => {
    const system = wholeStack(pick, { maxParticles: 50, startLifetime: 1, simulationSpeed: 1 });
    const player = play(backend, {
      ...system,
      transform: { scale: [scale, scale, scale] },
      collision: { ...system.collision, minKillSpeed: 0, maxKillSpeed: 1e6, lifetimeLoss: 0 },
      homing: { ...system.homing, onArrival: 'stay' },
    });
    player.emit(0, {}, 10);
    player.emit(0, { startLifetime: 0 }, 10);
    player.emit(0, { startLifetime: 1, startSize: 0, position: [0, 0, 0], velocity: [0, 0, 0] }, 10);
    const particles = (await player.run(10).read()).flatMap((state) => state.particles);
    expect(particles.length).toBeGreaterThanOrEqual(10);
    expect(isFinite(particles)).toBe(true);
  });
});
