import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FieldError } from '../../modules/fields/validate';
import { limits } from '../../modules/base/limits';
import { allSystems, effectFields, systemFields } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { serializeEffect } from '../../modules/format/write';
import { stack, stackEntries } from '../../modules/stack/stack';
import { EffectDocument } from '../../renderer/document/effect-document';
import { newEffect } from '../../renderer/document/new-effect';
import { addSystem, deleteSystem, duplicateSystems } from '../../renderer/document/system-edits';
import { anyValueFor } from './arbitraries';

const first = ['systems', 0];
const open = () => new EffectDocument(newEffect());
const names = (document: EffectDocument) => allSystems(document.effect).map(({ system }) => system.name);
const setRate = (document: EffectDocument, rate: unknown) =>
  document.setField([...first, 'emission', 'rateOverTime'], stack.emission.fields.rateOverTime, rate);

describe('undo', () => {
  it('takes back a drag of 200 events in one step, apart from the edits around it', () => {
    const document = open();
    setRate(document, 1);
    document.beginGesture();
    for (let event = 1; event <= 200; event++) setRate(document, 1 + event);
    document.endGesture();
    setRate(document, 7);

    const rates = [1, 2, 3].map(() => (document.undo(), document.effect.systems[0].emission.rateOverTime));
    expect(rates).toEqual([201, 1, 300]);
    expect(document.canUndo).toBe(false);
  });

  it('keeps no step, and keeps redo, for a drag that ends where it began', () => {
    const document = open();
    setRate(document, 1);
    document.undo();
    document.beginGesture();
    for (const rate of [301, 302, 300]) setRate(document, rate);
    document.endGesture();
    expect([document.canUndo, document.canRedo, document.unsaved]).toEqual([false, true, false]);
  });

  it('gives the starting bytes after 100 edits and 100 undos', () => {
    const document = open();
    const start = serializeEffect(document.effect);
    for (let edit = 0; edit < 100; edit++) setRate(document, edit);
    for (let edit = 0; edit < 99; edit++) document.undo();
    expect(document.unsaved).toBe(true);
    document.undo();
    expect(serializeEffect(document.effect)).toBe(start);
    expect(document.unsaved).toBe(false);
  });

  it('forgets what could be redone at the next edit, and is unsaved after undoing past a save', () => {
    const document = open();
    setRate(document, 1);
    document.markSaved(document.effect, '/a.vfx');
    document.undo();
    expect([document.unsaved, document.canRedo]).toEqual([true, true]);
    setRate(document, 2);
    expect(document.canRedo).toBe(false);
  });
});

describe('a refused edit', () => {
  it.each([
    [-5, /at least 0/],
    [NaN, /expected a number/],
    [1e9, /births in a step/],
  ])('of %s says why and changes nothing', (rate, cause) => {
    const document = open();
    const before = document.effect;
    expect(() => setRate(document, rate)).toThrow(cause);
    expect(document.effect).toBe(before);
    expect(document.canUndo).toBe(false);
  });

  it('stops children at the limit of nesting', () => {
    const document = open();
    const addChild = () => document.commit(addSystem(document.effect, document.selected!.path));
    for (let depth = 1; depth < limits.nesting; depth++) addChild();
    expect(addChild).toThrow(/nest deeper/);
  });

  it('stops duplicates before the file grows too large to open', () => {
    const document = open();
    const keys = Array.from({ length: limits.curveKeys }, (_, i) => ({ time: i / 63, value: i / 7 }));
    const bursts = Array.from({ length: limits.bursts }, () => ({ count: { minCurve: keys, maxCurve: keys } }));
    document.setField([...first, 'emission', 'bursts'], stack.emission.fields.bursts, bursts);
    const [large] = document.effect.systems;
    document.load({ ...document.effect, systems: [{ ...large, children: Array(7).fill(large) }] });
    expect(() => duplicateSystems(document.effect, [first])).toThrow(/larger than the limit/);
  });
});

describe('the tree of systems', () => {
  it('gives copies and their children names of their own, and selects the copy', () => {
    const document = open();
    document.commit(addSystem(document.effect, first));
    document.commit(duplicateSystems(document.effect, [first]));
    expect(names(document)).toEqual(['Embers', 'Particles', 'Embers 2', 'Particles 2']);
    expect(document.selected!.system.name).toBe('Embers 2');
  });

  it('keeps the name of a copy within the limit', () => {
    const document = open();
    document.setField([...first, 'name'], systemFields.name, 'n'.repeat(limits.nameLength));
    document.commit(duplicateSystems(document.effect, [first]));
    expect(names(document)[1]).toBe(`${'n'.repeat(limits.nameLength - 2)} 2`);
  });

  it('selects the parent of a deleted only child, nothing after the last system, and the system again on undo', () => {
    const document = open();
    document.commit(addSystem(document.effect, first));
    document.commit(deleteSystem(document.effect, document.selected!.path));
    expect(document.selected!.system.name).toBe('Embers');
    document.commit(deleteSystem(document.effect, first));
    expect(document.selected).toBeUndefined();
    document.undo();
    document.undo();
    expect(document.selected!.system.name).toBe('Particles');
  });
});

it('can be reopened after any edits, and undoes and redoes them all exactly', () => {
  type Edit = (document: EffectDocument) => void;
  const fieldEdits = stackEntries.flatMap(([module, { fields }]) =>
    Object.entries(fields).map(([name, field]) =>
      anyValueFor(field).map((value): Edit => (document) => {
        if (document.selected) document.setField([...document.selected.path, module, name], field, value);
      }),
    ),
  );
  const stepEdits = anyValueFor(effectFields.step).map(
    (step): Edit =>
      (document) =>
        document.setField(['step'], effectFields.step, step),
  );
  const treeEdits = fc
    .constantFrom(addSystem, (effect, path) => duplicateSystems(effect, [path]), deleteSystem)
    .map((change): Edit => (document) => {
      document.commit(document.selected ? change(document.effect, document.selected.path) : addSystem(document.effect));
    });
  const edit = fc.oneof(...fieldEdits, stepEdits, { arbitrary: treeEdits, weight: 8 });

  fc.assert(
    fc.property(fc.array(edit, { minLength: 100, maxLength: 100 }), (edits) => {
      const document = open();
      const start = serializeEffect(document.effect);
      for (const apply of edits) {
        try {
          apply(document);
        } catch (error) {
          if (!(error instanceof FieldError)) throw error;
        }
      }
      const end = serializeEffect(document.effect);
      expect(end).not.toBe(start);
      expect(serializeEffect(parseEffect(end, 'edited.vfx'))).toBe(end);
      while (document.canUndo) document.undo();
      expect([serializeEffect(document.effect), document.unsaved]).toEqual([start, false]);
      while (document.canRedo) document.redo();
      expect(serializeEffect(document.effect)).toBe(end);
    }),
    { seed: 2, numRuns: 30 },
  );
});
