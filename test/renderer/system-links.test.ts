import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { limits } from '../../modules/base/limits';
import { allSystems, systemFields } from '../../modules/format/effect';
import { effectFromJson } from '../../modules/format/read';
import { stack } from '../../modules/stack/stack';
import { copySystems, readClip } from '../../renderer/document/clips';
import { EffectDocument } from '../../renderer/document/effect-document';
import { effectFromText, effectToText } from '../../renderer/document/effect-text';
import { deleteMesh } from '../../renderer/document/mesh-edits';
import { paste } from '../../renderer/document/paste';
import { addLinkedSystem, deleteSystem, duplicateSystems, editEach } from '../../renderer/document/system-edits';
import { rolesOf } from '../../renderer/document/system-roles';

const json = (...systems: object[]) => ({ format: 'kunai-vfx', version: 1, systems });
const open = (...systems: object[]) => new EffectDocument(effectFromJson(json(...systems)));
const emitting = (...names: string[]) => ({ subEmitters: { subEmitters: names.map((emitter) => ({ emitter })) } });
const emittingButOff = (name: string) => ({ subEmitters: { ...emitting(name).subEmitters, enabled: false } });
const ridingOn = (name: string) => ({ main: { simulationSpace: 'custom', customSimulationSpace: name } });
const at = (top: number, ...below: number[]) => ['systems', top, ...below.flatMap((index) => ['children', index])];
const rename = (document: EffectDocument, path: (string | number)[], name: string) =>
  document.setField([...path, 'name'], systemFields.name, name);

/** A line for each system: its name, its sub-emitters after `>`, and its custom space after `@`. */
const outline = ({ effect }: EffectDocument) =>
  allSystems(effect).map(
    ({ system: { name, main, subEmitters } }) =>
      name +
      subEmitters.subEmitters.map(({ emitter }) => ` >${emitter}`).join('') +
      (main.simulationSpace === 'custom' ? ` @${main.customSimulationSpace}` : ''),
  );

function expectOneStep(document: EffectDocument, edit: () => void, expected: string[]) {
  const before = document.effect;
  edit();
  expect(outline(document)).toEqual(expected);
  document.undo();
  expect(document.effect).toBe(before);
  expect(document.canUndo).toBe(false);
}

function expectRefusal(document: EffectDocument, edit: () => void, cause: RegExp) {
  const before = document.effect;
  expect(edit).toThrow(cause);
  expect(document.effect).toBe(before);
}

const fireworks = () =>
  open(
    { name: 'Rocket', ...emitting('Burst', 'Smoke'), children: [{ name: 'Burst', ...ridingOn('Rocket') }] },
    { name: 'Smoke', ...ridingOn('Burst') },
    { name: 'Spare', ...emittingButOff('Burst') },
  );

const twins = () =>
  open(...['Left', 'Right'].map((name) => ({ name, ...emitting('Sparks'), children: [{ name: 'Sparks' }] })));

describe('renaming a system', () => {
  it('rewrites every field that names it, in modules that are off too', () => {
    const document = fireworks();
    const expected = ['Rocket >Bang >Smoke', 'Bang @Rocket', 'Smoke @Bang', 'Spare >Bang'];
    expectOneStep(document, () => rename(document, at(0, 0), 'Bang'), expected);
  });

  it('leaves the links to its namesake alone', () => {
    const document = twins();
    expectOneStep(document, () => rename(document, at(1, 0), 'Dust'), [
      'Left >Sparks',
      'Sparks',
      'Right >Dust',
      'Dust',
    ]);
  });

  it('leaves other text that equals its name alone', () => {
    const document = open({ name: 'smoke.png', material: { texture: 'smoke.png' } });
    rename(document, at(0), 'Smoke');
    expect(document.effect.systems[0].material.texture).toBe('smoke.png');
  });

  it.each([
    ['break a link', at(1), '', /needs a name/],
    ['make a link ambiguous', at(2), 'Smoke', /two systems named "Smoke"/],
  ])('is refused if it would %s', (_, path, name, cause) => {
    const document = fireworks();
    expectRefusal(document, () => rename(document, path, name), cause);
  });

  it('is refused if a child would take over a link to another system', () => {
    const document = open({ name: 'Rocket', ...emitting('Smoke'), children: [{ name: 'Glow' }] }, { name: 'Smoke' });
    expectRefusal(document, () => rename(document, at(0, 0), 'Smoke'), /two systems named "Smoke"/);
  });
});

describe('deleting a branch', () => {
  it('clears the links to every system in it', () => {
    const document = fireworks();
    expectOneStep(document, () => document.commit(deleteSystem(document.effect, at(0))), ['Smoke @', 'Spare >']);
  });

  it('does not hand its links to a namesake', () => {
    const document = twins();
    const expected = ['Left >', 'Right >Sparks', 'Sparks'];
    expectOneStep(document, () => document.commit(deleteSystem(document.effect, at(0, 0))), expected);
  });
});

it('links a duplicated branch within itself, and keeps the links that leave or enter the original', () => {
  const document = fireworks();
  expectOneStep(document, () => document.commit(duplicateSystems(document.effect, [at(0)])), [
    'Rocket >Burst >Smoke',
    'Burst @Rocket',
    'Rocket 2 >Burst 2 >Smoke',
    'Burst 2 @Rocket 2',
    'Smoke @Burst',
    'Spare >Burst',
  ]);
});

it('links the duplicates of several systems to each other, and selects them', () => {
  const document = open({ name: 'Rocket', ...emitting('Spark', 'Smoke') }, { name: 'Smoke' }, { name: 'Spark' });
  document.commit(duplicateSystems(document.effect, [at(2), at(0)]));
  expect(outline(document)).toEqual(['Rocket >Spark >Smoke', 'Rocket 2 >Spark 2 >Smoke', 'Smoke', 'Spark', 'Spark 2']);
  expect(document.selectedPaths).toEqual([at(1), at(4)]);
});

describe('cut and paste', () => {
  function cut(document: EffectDocument, ...paths: (string | number)[][]) {
    const text = copySystems(document.effect, paths, true);
    document.commit(editEach(document.effect, paths, deleteSystem));
    return text;
  }
  const pasteInto = (document: EffectDocument, text: string) =>
    document.commit(paste(document.effect, document.selectedPaths, readClip(text)));
  const rocket = () => open({ name: 'Rocket', ...emitting('Spark') }, { name: 'Smoke' }, { name: 'Spark' });

  it('keep every link, whichever systems go and wherever they land', () => {
    const paths = [at(0), at(0, 0), at(0, 0, 0), at(1), at(1, 0), at(2)];
    const property = fc.property(fc.subarray(paths, { minLength: 1 }), fc.nat(), (chosen, landing) => {
      const document = open(
        { name: 'A', ...emitting('B', 'E'), children: [{ name: 'B', ...emitting('C'), children: [{ name: 'C' }] }] },
        { name: 'D', ...emittingButOff('C'), children: [{ name: 'E', ...ridingOn('A') }] },
        { name: 'F', ...ridingOn('B'), ...emitting('', 'D') },
      );
      const before = outline(document).sort();
      const text = cut(document, ...chosen);
      const left = allSystems(document.effect);
      if (left.length > 0) document.select(left[landing % left.length].path);
      pasteInto(document, text);
      expect(outline(document).sort()).toEqual(before);
    });
    fc.assert(property, { numRuns: 40 });
  });

  it('find the owner of a link after it was renamed, and link only the first paste', () => {
    const document = rocket();
    const text = cut(document, at(2));
    rename(document, at(0), 'Missile');
    for (let times = 0; times < 2; times++) pasteInto(document, text);
    expect(outline(document)).toEqual(['Missile >Spark', 'Smoke', 'Spark', 'Spark 2']);
  });

  it('link nothing in an effect that lacks the owner', () => {
    const other = open({ name: 'Shell', ...emitting('') }, { name: 'Flash' });
    pasteInto(other, cut(rocket(), at(2)));
    expect(outline(other)).toEqual(['Shell >', 'Spark', 'Flash']);
  });

  it('do not let a new name catch a link that led elsewhere', () => {
    const source = open({ name: 'Spark', ...emitting('Spark 2') }, { name: 'Spark 2' });
    const other = open({ name: 'Spark' });
    pasteInto(other, cut(source, at(0)));
    expect(outline(other)).toEqual(['Spark', 'Spark 3 >']);
  });
});

describe('a new linked system', () => {
  const add = (document: EffectDocument) =>
    document.commit(
      addLinkedSystem(document.effect, [at(0)], [[...at(0), 'subEmitters', 'subEmitters', 0, 'emitter']]),
    );

  it('is a child with a name of its own', () => {
    const document = open({ name: 'Rocket', ...emitting('') }, { name: 'Sub Emitter' });
    expectOneStep(document, () => add(document), ['Rocket >Sub Emitter 2', 'Sub Emitter 2', 'Sub Emitter']);
  });

  it('is refused whole in an effect that is full', () => {
    const document = open(emitting(''), ...Array(limits.systems - 1).fill({}));
    expectRefusal(document, () => add(document), /more than the limit/);
  });
});

it('refuses a cycle by name', () => {
  const document = open({ name: 'A', ...emitting('B') }, { name: 'B', ...emitting('') });
  const link = () =>
    document.setField([...at(1), 'subEmitters', 'subEmitters'], stack.subEmitters.fields.subEmitters, [
      { emitter: 'A' },
    ]);
  expectRefusal(document, link, /cycle: "A" → "B" → "A"/);
});

it('gives the GPU to all that are linked to a GPU system, up and down, but not through a module that is off', () => {
  const { effect } = open(
    { name: 'A', ...emitting('B', 'C') },
    { name: 'B' },
    { name: 'C', backend: 'gpu' },
    { name: 'D', ...emittingButOff('C') },
    { name: 'E', ...ridingOn('C') },
  );
  expect(rolesOf(effect).map(({ backend, emittedBy }) => [backend, ...emittedBy])).toEqual([
    ['gpu'],
    ['gpu', 'A'],
    ['gpu', 'A'],
    ['cpu'],
    ['cpu'],
  ]);
});

it('rebases model files for another folder, and leaves built-in models alone', () => {
  const text = JSON.stringify(json({ shape: { mesh: 'art/rock.glb' } }, { shape: { mesh: 'builtin:box' } }));
  const { systems } = JSON.parse(effectToText(effectFromText(text, '/project/a.vfx'), '/project/copies/b.vfx'));
  expect(systems.map(({ shape }) => shape.mesh)).toEqual(['../art/rock.glb', 'builtin:box']);
});

it.each([
  [0, [false, false, true, true]],
  [1, [true, true, false, true]],
])('deleting mesh %i switches off the systems on its edge, and moves none to another', (index, active) => {
  const edges = ['', 'A', 'B'].map((dissolvingMesh) => ({ shape: { shapeType: 'dissolveEdge', dissolvingMesh } }));
  const effect = effectFromJson({ ...json(...edges, { shape: {} }), meshes: [{ name: 'A' }, { name: 'B' }] });
  expect(deleteMesh(effect, index).effect.systems.map((system) => system.active)).toEqual(active);
});
