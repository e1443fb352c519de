import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allSystems, transformFields } from '../../modules/format/effect';
import { effectFromJson } from '../../modules/format/read';
import { Pose } from '../../modules/base/pose';
import { stack } from '../../modules/stack/stack';
import { panned, zoomed } from '../../renderer/inspector/controls/curve/curve-view';
import { Plot } from '../../renderer/inspector/controls/curve/curve-plot';
import { copyModule, copySystems, readClip, systemParts } from '../../renderer/document/clips';
import { EffectDocument } from '../../renderer/document/effect-document';
import { paste } from '../../renderer/document/paste';
import { deleteSystem, editEach } from '../../renderer/document/system-edits';
import { destinationTowards, moveSystems } from '../../renderer/document/system-moves';
import { fieldsMatching } from '../../renderer/inspector/search';

const open = (...systems: object[]) => new EffectDocument(effectFromJson({ format: 'kunai-vfx', version: 1, systems }));
const at = (...indices: number[]) => indices.flatMap((index, depth) => [depth ? 'children' : 'systems', index]);
const emits = (emitter: string) => ({ subEmitters: { subEmitters: [{ emitter }] } });
const outline = ({ effect }: EffectDocument) =>
  allSystems(effect).map(({ system, ancestors }) => '>'.repeat(ancestors.length) + system.name);
const linkOf = (system: any) => system.subEmitters.subEmitters[0].emitter;

describe('moving systems', () => {
  const triple = (part: fc.Arbitrary<number>) => fc.tuple(part, part, part);
  const transforms = fc.record({
    position: triple(fc.integer({ min: -9, max: 9 })),
    rotation: triple(fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(0, 90, -90))),
    scale: triple(fc.constantFrom(1, 0.5, 3, -2)),
  });
  const worldOf = ({ selected }: EffectDocument) => {
    const line = [...selected!.ancestors, selected!.system];
    return line.reduceRight((pose, { transform }) => pose.applyParent(Pose.of(transform)), new Pose());
  };

  it('keeps the pose in the world', () => {
    const property = fc.property(transforms, transforms, transforms, (a, b, c) => {
      const document = open(
        { transform: a, children: [{ transform: b, main: { scalingMode: 'hierarchy' } }] },
        { transform: c },
      );
      document.select(at(0, 0));
      const before = worldOf(document);
      document.commit(moveSystems(document.effect, [at(0, 0)], { target: at(1), where: 'into' }));
      expect(document.selected!.path).toEqual(at(1, 0));
      const after = worldOf(document).alignWith(before);
      before.values.forEach((value, i) => expect(after.values[i]).toBeCloseTo(value, 2));
    });
    fc.assert(property);
  });

  it('keeps the own scale that sizes particles by default, and the places of the children', () => {
    const document = open({ children: [{ transform: { position: [4, 0, 0] } }] }, { transform: { scale: [2, 2, 2] } });
    document.commit(moveSystems(document.effect, [at(0)], { target: at(1), where: 'into' }));
    const { transform, children } = document.selected!.system;
    expect(transform.scale).toEqual([1, 1, 1]);
    expect(children[0].transform.position).toEqual([2, 0, 0]);
  });

  it('moves by key, several at once, and stops at the ends', () => {
    const document = open({ name: 'A' }, { name: 'B' }, { name: 'C' });
    document.select(at(2), [at(1)]);
    const press = (key: any) => {
      const { effect, selectedPaths } = document;
      const destination = destinationTowards(effect, selectedPaths, key);
      if (destination) document.commit(moveSystems(effect, selectedPaths, destination));
      return outline(document).join(' ');
    };
    const outlines = ['down', 'in', 'out', 'out', 'up', 'up', 'down'].map(press);
    expect(outlines).toEqual(['A B C', 'A >B >C', 'A B C', 'A B C', 'B C A', 'B C A', 'A B C']);
    document.commit(editEach(document.effect, document.selectedPaths, deleteSystem));
    expect(outline(document)).toEqual(['A']);
  });

  it('refuses what would break a link, nest too deep or lose its place', () => {
    const into = (document: EffectDocument, from: any, target: any) => () =>
      document.commit(moveSystems(document.effect, [from], { target, where: 'into' }));
    const twins = open({ ...emits('Spark'), children: [{ name: 'Spark' }] }, { name: 'Spark' });
    expect(into(twins, at(0, 0), at(1))).toThrow('could not tell two systems named "Spark" apart');
    expect(into(twins, at(0), at(0, 0))).toThrow('its own branch');
    const chain = (levels: number): object => ({ children: levels > 1 ? [chain(levels - 1)] : [] });
    expect(into(open(chain(16), {}), at(0), at(1))).toThrow('limit of 16 levels');
    expect(into(open({}, { transform: { scale: [1, 0, 1] } }), at(0), at(1))).toThrow('a scale of 0');
  });
});

describe('the clipboard', () => {
  const pasteInto = (document: EffectDocument, text: string) => {
    const pasted = paste(document.effect, document.selectedPaths, readClip(text));
    document.commit(pasted);
    return pasted.unlinked;
  };

  it('gives copies their own names, and links them to each other', () => {
    const document = open({ name: 'Rocket', ...emits('Spark') }, { name: 'Spark' });
    pasteInto(document, copySystems(document.effect, [at(1), at(0)]));
    expect(outline(document)).toEqual(['Rocket', 'Rocket 2', 'Spark 2', 'Spark']);
    expect(document.effect.systems.slice(0, 2).map(linkOf)).toEqual(['Spark', 'Spark 2']);
  });

  it('keeps a link that the effect can meet, and names one that it cannot', () => {
    const text = copySystems(open({ name: 'Rocket', ...emits('Spark') }, { name: 'Spark' }).effect, [at(0)]);
    const [meets, lacks] = [open({ name: 'Spark' }), open()];
    expect([pasteInto(meets, text), linkOf(meets.selected!.system)]).toEqual([[], 'Spark']);
    expect([pasteInto(lacks, text), linkOf(lacks.selected!.system)]).toEqual([['Spark'], '']);
  });

  it.each([...systemParts.keys()])('pastes %s alone over every selected system', (name) => {
    const source = open({ [name]: {}, main: { duration: 2 }, transform: { position: [1, 2, 3] } });
    const document = open({ noise: { frequency: 3 } }, {});
    const { systems } = document.effect;
    document.select(at(0), [at(1)]);
    pasteInto(document, copyModule(source.effect, source.selected!.system, name));
    expect(document.effect.systems).toEqual(systems.map((old) => ({ ...old, [name]: source.selected!.system[name] })));
  });

  const clip = (rest: object) => JSON.stringify({ format: 'kunai-clipboard', version: 1, ...rest });
  it.each([
    ['hello', 'holds no Kunai systems or module'],
    [clip({ systems: [{}] }).slice(0, -3), 'cut short'],
    [clip({ version: 2 }), 'another version'],
    [clip({ module: 'nose' }), 'module: expected one of'],
    [clip({ module: 'main', settings: { duration: -1 } }), 'main.duration: must be at least'],
    [clip({ systems: [{ mian: {} }] }), 'systems[0].mian: unknown field'],
    [clip({ systems: Array(300).fill({}) }), 'limit of 256 systems'],
  ])('names the cause of bad text %#', (text, cause) => {
    expect(() => readClip(text)).toThrow(expect.objectContaining({ reason: expect.stringContaining(cause) }));
  });
});

it('sets one axis in every selected system as one step, and `setField` only in its own', () => {
  const document = open({ transform: { position: [1, 2, 3] } }, { transform: { position: [4, 5, 6] } }, {});
  const positions = () => document.effect.systems.map(({ transform }) => transform.position.join(''));
  const path = [...at(0), 'transform', 'position'];
  document.select(at(0), [at(1)]);
  document.setSelectedField(path, transformFields.position, [1, 2, 3], 1);
  expect(positions()).toEqual(['123', '426', '000']);
  document.undo();
  document.setField(path, transformFields.position, [7, 7, 7]);
  expect(positions()).toEqual(['777', '456', '000']);
});

it('finds fields by label, module and list entry, and a hidden one with the field that would show it', () => {
  const { system } = open({}).selected!;
  const found = (name: 'main' | 'emission', query: string) =>
    Object.keys(fieldsMatching(stack[name].title, stack[name].fields, system[name], query));
  expect(found('main', 'COLOUR main')).toEqual(['startColor']);
  expect(found('emission', 'probab')).toEqual(['bursts']);
  expect(found('main', 'custom')).toEqual(['simulationSpace', 'customSimulationSpace']);
});

it('zooms a curve about the pointer, within bounds, and pans it by pixels', () => {
  const plot = new Plot({ start: 0, end: 1, low: 0, high: 2 }, 100, 100);
  expect(zoomed(plot, 50, 100, 0.5, 0.5)).toEqual({ start: 0.25, end: 0.75, low: 0, high: 1 });
  expect(zoomed(plot, 0, 100, 1e-9, 1).end).toBe(0.01);
  expect(panned(plot, 50, 25)).toEqual({ start: -0.5, end: 0.5, low: 0.5, high: 2.5 });
});
