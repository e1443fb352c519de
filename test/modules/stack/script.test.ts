import { describe, expect, it } from 'vitest';
import { longestLife } from '../../../modules/compiler/forecast/lifetime';
import type { Pose } from '../../../modules/base/pose';
import { backends, burstOf, drawnBy, effectOf, expectClose, single, useSimulations } from '../../support/simulation';
import { readFileSync } from 'node:fs';
import { parseEffect } from '../../../modules/format/read';

const { play } = useSimulations();

describe.each(backends)('on the %s', (backend) => {
  it('makes a spring of velocity += -4 * position * dt', async () => {
    const system = single({ startSpeed: 2 }, { script: { update: 'velocity += -4 * position * dt' } });
    const [{ position, velocity }] = await play(backend, system, { step: 0.001 }).run(500).particles();
    // z = sin 2t.
    expectClose([position[2], velocity[2]], [Math.sin(1), 2 * Math.cos(1)], 3e-3);
  });

  it('writes each part of a newborn, keeps its own numbers, and kills', async () => {
    const script = {
      birth: `if (id == 0) kill();
        position = vec3(id, 0, 0); velocity.y = 6; lifetime *= 0.5
        size = 2; size.y = 3; color.rgb = vec3(0, 0.5, 9); rotation.z = 10; custom1.x = id`,
      update: `custom1.y += dt; rotation.z += 60 * dt; color.a -= dt
        if (custom1.x == 1 && position.y > 1) kill(); else size.z += dt`,
    };
    const child = single({}, { name: 'Child' });
    const subEmitters = { subEmitters: [{ type: 'death', emitter: 'Child' }] };
    const player = play(backend, single({}, { emission: burstOf(3), script, subEmitters, children: [child] }));
    expect((await player.run(6).particles()).map(({ id }) => id)).toEqual([1, 2]);
    const [{ id, lifetime, position, size, color, rotation, custom1 }, ...others] = await player.run(24).particles();
    expect([id, Math.round(lifetime), others, (await player.particles(1)).length]).toEqual([2, 50, [], 1]);
    expectClose(
      [position, size, color, rotation, custom1!].flat(),
      [2, 3, 0, 2, 3, 2.5, 0, 0.5, 1, 0.5, 0, 0, 40, 2, 0.5, 0, 0],
      1e-4,
    );
  });

  it('leaves no NaN or infinity in a particle', async () => {
    const update = `velocity = velocity * velocity * 1e18 + 1e9; velocity.x = 0 / position.x + sqrt(-age) + log(-1) * 0;
      position.y = pow(velocity.y, 1e9) - exp(1e9) * 1e18; size = 1 / (age - age); color = normalize(color * 0); custom1 *= custom1 + 9`;
    const [particle] = await play(backend, single({}, { script: { birth: 'custom1 = vec4(2)', update } }))
      .run(30)
      .particles();
    expect(
      Object.values(particle)
        .flat()
        .filter((value) => !Number.isFinite(value)),
    ).toEqual([]);
    expect(particle.velocity).toEqual([0, 1e6, 1e6]);
  });
});

it('sees the world, the emitter and a point in world space, however far out', async () => {
  const locate = ({ values }: Pose) => values.set([5000, 0, 0]);
  const birth = 'custom1 = vec4(position.x, emitter.x, target.x, 0); position = target';
  const top = { parameters: [{ name: 'target', type: 'point', default: [2, 1, 0] }] };
  for (const [simulationSpace, x] of [
    ['world', 5000],
    ['local', 0],
  ] as const) {
    const [{ position, custom1 }] = await play('cpu', single({ simulationSpace }, { script: { birth } }), top, {
      locate,
    })
      .run(2)
      .particles();
    expectClose([...position, ...custom1!], [5002, 1, 0, x, x, x + 2, 0], 1e-3);
  }
});

it('draws a particle that it places between its last two places', async () => {
  const player = play('cpu', single({}, { script: { update: 'position.x = 60 * age' } }));
  for (let frame = 0; frame < 21; frame++) player.advance(1 / 120);
  const [before] = await drawnBy(player);
  player.advance(1 / 120);
  const [after] = await drawnBy(player);
  expect(after.center[0] - before.center[0]).toBeCloseTo(0.5, 4);
});

it('makes a jump at once, through what lies between', async () => {
  const script = { update: 'if (position.z > 1) position.z -= 5' };
  const collision = { colliders: [{ shape: 'box', position: [0, 0, -2], size: [9, 9, 0.2] }] };
  const player = play('cpu', single({ startSpeed: 6 }, { script, collision }));
  const places = [];
  for (let frame = 0; frame < 60; frame++) {
    player.advance(1 / 240);
    places.push(...(await drawnBy(player)).map(({ center }) => center[2]));
  }
  expect(places.filter((z) => z < -0.2 && z > -3.3)).toEqual([]);
  expect(places.at(-1)).toBeLessThan(-3.3);
});

it('adds what it writes to the curves of Custom Data, and drives other fields', async () => {
  const modules = {
    script: { birth: 'custom1.x += 2' },
    customData: { custom1Mode: 'vector', custom1X: { expression: '1 + age' } },
    sizeOverLifetime: { size: { expression: 'custom1.x' } },
  };
  const [{ custom1, size }] = await play('cpu', single({}, modules)).run(60).particles();
  expectClose([custom1![0], size[0]], [4, 4]);
});

it('has the bounds that it states, none if it moves particles and states none, and else those of the other modules', () => {
  const radiusWith = (script: object) => play('cpu', single({ startSpeed: 1, startLifetime: 2 }, { script })).radius;
  expect(radiusWith({ update: 'velocity.y += dt' })).toBe(Infinity);
  expect(radiusWith({ update: 'velocity.y += dt', bounds: 7 })).toBeCloseTo(7, 1);
  expect(radiusWith({ update: 'color.a = life' })).toBe(radiusWith({ enabled: false }));
});

it('declares the longest life that it can give', () => {
  const { systems } = effectOf(
    single({ startLifetime: 2 }, { script: { birth: 'if (id < 5) lifetime *= random(1, 3)' } }),
  );
  expect(longestLife(systems[0])).toBe(6);
});

it('plays the examples of its manual', async () => {
  const manual = readFileSync(new URL('../../../docs/expressions.md', import.meta.url), 'utf8');
  const [file, birth, update] = Array.from(manual.matchAll(/```(?:json|glsl)\n([^]*?)```/g), (match) => match[1]);
  expect(parseEffect(file, 'example.vfx').systems[0].script.enabled).toBe(true);
  const player = play('cpu', single({}, { script: { birth, update } }));
  expect((await player.run(30).particles()).length).toBe(1);
  expect(await player.run(90).particles()).toEqual([]);
});
