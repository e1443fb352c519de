import { describe, expect, it } from 'vitest';
import { pickBackends, settleBackends } from '../../../modules/compiler/forecast/backends';
import { effectFromJson } from '../../../modules/format/read';
import { serializeEffect } from '../../../modules/format/write';
import { gpuBackEnd } from '../../../modules/simulation/gpu-back-end';
import { fakeScene } from '../../support/fake-engine';

const effectOf = (...systems: object[]) => effectFromJson({ format: 'kunai-vfx', version: 1, systems });
const burst = (count: number, more = {}) => ({
  backend: 'auto',
  main: { loop: false, maxParticles: 1e6 },
  emission: { rateOverTime: 0, bursts: [{ count }] },
  ...more,
});
const shell = (count: number, child: object, more = {}) =>
  burst(count, {
    subEmitters: { subEmitters: [{ type: 'death', emitter: 'Stars' }] },
    children: [{ ...child, name: 'Stars' }],
    ...more,
  });
const events = { collision: { sendCollisionMessages: true } };

describe('auto', () => {
  it.each([
    ['a count under the threshold', [burst(19_999)], 'cpu'],
    ['each unlinked system by its own count', [burst(20_000), burst(5)], 'gpu cpu'],
    ['a count that maxParticles holds down', [burst(1e6, { main: { maxParticles: 500 } })], 'cpu'],
    ['the capacity of a system that waits for emit', [burst(0), burst(0, { main: {} })], 'gpu cpu'],
    ['nothing for an inactive system', [burst(1e5, { active: false })], 'cpu'],
    ['the largest of linked systems', [shell(200, burst(100))], 'gpu gpu'],
    ['a linked system that asks for the CPU', [shell(200, burst(100), { backend: 'cpu' })], 'cpu cpu'],
    ['a linked system that asks for the GPU', [shell(1, burst(1, { backend: 'gpu' }))], 'gpu gpu'],
    [
      'events for the game',
      [shell(200, burst(100), events), burst(1e5, { trigger: { enter: 'callback' } })],
      'cpu cpu cpu',
    ],
    ['the CPU where the field is left out', [burst(1e5, { backend: undefined })], 'cpu'],
  ])('goes by %s', (_, systems, expected) => {
    const picks = pickBackends(effectOf(...JSON.parse(JSON.stringify(systems))));
    expect(picks.map(({ backend }) => backend).join(' ')).toBe(expected);
  });

  it('is saved as it is, and settled without touching the systems that name a back end', () => {
    const effect = effectOf(burst(1e5), burst(1, { backend: 'gpu' }));
    const settled = (hasGpu: boolean) => settleBackends(effect, hasGpu).systems.map(({ backend }) => backend);
    expect(JSON.parse(serializeEffect(effect)).systems[0].backend).toBe('auto');
    expect([...settled(true), ...settled(false)]).toEqual(['gpu', 'gpu', 'cpu', 'gpu']);
  });

  it.each([
    ['no WebGPU', undefined],
    ['only a software adapter', { adapterInfo: { isFallbackAdapter: true } }],
  ])('is the CPU, with no notice, where there is %s', async (_, device) => {
    const { effects, load } = fakeScene();
    Object.assign(effects.adapter, { device });
    const { systems, notices } = (await load(burst(1e5))).instantiate();
    expect([systems[0].backend, notices]).toEqual(['cpu', []]);
  });

  it('loads no GPU code for a small system, and keeps its particles when a game makes it large', async () => {
    const { effects, load, frame } = fakeScene();
    Object.assign(effects.adapter, { device: {} });
    const instance = (await load(burst(7))).spawn();
    frame(6);
    instance.systems[0].emission.rateOverTime = 60_000;
    frame();
    expect([instance.systems[0].backend, instance.alive, instance.time]).toEqual(['cpu', 1007, expect.closeTo(7 / 60)]);
    expect(gpuBackEnd.loaded).toBeUndefined();
  });
});
