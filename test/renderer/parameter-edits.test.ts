import { describe, expect, it } from 'vitest';
import { checkEffect } from '../../modules/format/check-effect';
import type { Effect } from '../../modules/format/effect';
import { serializeEffect } from '../../modules/format/write';
import { copyModule, copySystems, readClip } from '../../renderer/document/clips';
import { addParameter, deleteParameter, renameParameter, setRange } from '../../renderer/document/parameter-edits';
import { usesOf } from '../../renderer/document/parameter-uses';
import { paste } from '../../renderer/document/paste';
import { effectOf } from '../support/simulation';

const effect = effectOf(
  {
    name: 'Sparks',
    main: { startColor: { expression: 'glow' }, startSize: { expression: 'power' } },
    emission: { bursts: [{ count: { expression: 'lerp(10, 50, power) // power' } }] },
    homing: { enabled: false, target: 'player' },
    children: [{ name: 'Swarm', script: { update: 'velocity += power * (player - position) * dt' } }],
  },
  {
    parameters: [
      { name: 'power', type: 'number', default: 0.5, min: 0, max: 1 },
      { name: 'glow', type: 'color', default: [1, 0.5, 0, 1] },
      { name: 'player', type: 'point', default: [0, 1, 5] },
      { name: 'spare', type: 'number', default: 0 },
    ],
    variants: [{ name: 'strong', values: { power: 1 } }],
    meshes: [{ name: 'Figure', sockets: [{ point: 'player' }] }],
  },
);
const saved = (edited: Effect) => (checkEffect(edited), serializeEffect(edited));

describe('a parameter', () => {
  it('is found wherever it is used', () => {
    expect(['power', 'player', 'spare'].map((name) => usesOf(effect, name).map(({ label }) => label))).toEqual([
      ['Sparks › Main › Start Size', 'Sparks › Emission › Bursts 1 › Count', 'Swarm › Script › Update'],
      ['Sparks › Homing › Target', 'Swarm › Script › Update', 'Figure › Sockets 1 › Point'],
      [],
    ]);
  });

  it('takes its new name everywhere but into comments', () => {
    const renamed = renameParameter(renameParameter(effect, 'power', 'might'), 'player', 'archer');
    expect(saved(renamed)).toBe(
      saved(effect)
        .replaceAll('player', 'archer')
        .replaceAll(/(?<!\/\/ )power/g, 'might'),
    );
  });

  it.each([
    ['Glow', 'more than one parameter is named'],
    ['size', 'has a meaning of its own'],
    ['2 fast', 'cannot be used in an expression'],
    ['', 'needs a name'],
  ])('cannot be called "%s"', (name, reason) => expect(() => renameParameter(effect, 'power', name)).toThrow(reason));

  it('leaves its default behind when it is deleted, unless a text needs it', () => {
    const { systems, variants } = JSON.parse(saved(deleteParameter(deleteParameter(effect, 'power'), 'glow')));
    expect(systems[0].main).toEqual({ startSize: 0.5, startColor: [1, 0.5, 0, 1] });
    expect(systems[0].emission.bursts[0].count.expression).toBe('lerp(10, 50, 0.5) // power');
    expect(variants).toEqual([{ name: 'strong', values: {} }]);
    expect(() => deleteParameter(effect, 'player')).toThrow('its text needs the point "player"');
  });

  it('brings its values into a narrower range', () => {
    const { parameters, variants } = setRange(effect, 'power', 0.6, 0.8);
    expect([parameters[0].default, variants[0].values.power]).toEqual([0.6, 0.8]);
  });

  it('gets a name that is free', () => {
    expect(['power', 'size'].map((name) => addParameter(effect, 'number', 3, name).name)).toEqual(['power2', 'size2']);
  });

  it('goes with a copied system or module into another effect', () => {
    const namesAfter = (text: string) => {
      const pasted = paste(effectOf({}), [['systems', 0]], readClip(text)).effect;
      checkEffect(pasted);
      return pasted.parameters.map(({ name }) => name);
    };
    expect(namesAfter(copySystems(effect, [['systems', 0, 'children', 0]]))).toEqual(['power', 'player']);
    expect(namesAfter(copyModule(effect, effect.systems[0], 'main'))).toEqual(['power', 'glow']);
  });
});
