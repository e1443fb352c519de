import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Pose } from '../../modules/base/pose';
import { allSystems, type Effect, systemFields } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { serializeEffect } from '../../modules/format/write';
import { AssetFiles } from '../../renderer/document/asset-files';
import { copySystems, readClip } from '../../renderer/document/clips';
import { EffectDocument } from '../../renderer/document/effect-document';
import { foldsOf } from '../../renderer/document/folds';
import { followNested } from '../../renderer/document/follow-nested';
import { groupSystems, ungroup } from '../../renderer/document/group-edits';
import { setLooping } from '../../renderer/document/loop-switch';
import { Messages } from '../../renderer/document/messages';
import { deleteParameter, renameParameter } from '../../renderer/document/parameter-edits';
import { paste } from '../../renderer/document/paste';
import { addEffect } from '../../renderer/hierarchy/add-effect';
import { rowsOf } from '../../renderer/hierarchy/system-rows';
import { lanesOf } from '../../renderer/timeline/lanes';
import { trackOf } from '../../renderer/timeline/track';
import { Visibility } from '../../renderer/viewport/preview/visibility';
import { nest, textOf } from '../modules/nesting/library';
import { expectClose } from '../support/simulation';

const effectOf = (effect: object): Effect => parseEffect(textOf(effect), 'a');
const namesOf = (effect: Effect) => allSystems(effect).map(({ system }) => system.name);

/** The document is `/fx/open.vfx`, and `files` is the disk. */
async function editorWith(effect: object, files: Record<string, object> = {}) {
  const document = new EffectDocument(effectOf(effect), '/fx/open.vfx');
  const assetFiles = new AssetFiles(
    {
      readAsset: async (path) =>
        files[path] ? new TextEncoder().encode(textOf(files[path])) : Promise.reject(new Error('it does not exist')),
      assetStamps: async (paths) => paths.map((path) => JSON.stringify(files[path]) ?? ''),
    },
    document,
  );
  followNested(document, assetFiles);
  await vi.waitUntil(() => document.nesting.hasRead(document.effect));
  return { document, assetFiles, messages: new Messages() };
}

const power = { name: 'power', type: 'number', default: 1, min: 0, max: 9 };
const byPower = { emission: { rateOverTime: { expression: 'power' } } };

describe('a nested effect in the editor', () => {
  it('follows its file as it goes, comes back and changes, with no step of undo and no override lost', async () => {
    const files: Record<string, object> = { '/fx/a.vfx': { parameters: [power], systems: [{ name: 'One' }] } };
    const { document, assetFiles } = await editorWith(
      { systems: [nest('A', '/fx/a.vfx', { values: { power: 3 } })] },
      files,
    );
    const { effect } = document;
    const after = async (change: () => void) => {
      const { nesting } = document;
      change();
      await assetFiles.checkDisk();
      await vi.waitUntil(() => document.nesting !== nesting);
      return [namesOf(document.expanded), document.nestingProblems];
    };
    expect(await after(() => delete files['/fx/a.vfx'])).toMatchObject([['A'], [{ lost: '/fx/a.vfx' }]]);
    expect(await after(() => (files['/fx/a.vfx'] = { systems: [{ name: 'Two' }] }))).toMatchObject([
      ['A', 'A/Two'],
      [{ message: expect.stringContaining('A: its value for power does not fit') }],
    ]);
    await after(() => (files['/fx/a.vfx'] = { parameters: [power] }));
    expect(document.expanded.parameters).toMatchObject([{ name: 'A_power', default: 3 }]);
    expect([document.effect === effect, document.canUndo, document.unsaved]).toEqual([true, false, false]);
  });

  it('is refused if it would form a cycle, and the rest plays if one forms on disk', async () => {
    const files = { '/fx/a.vfx': { name: 'A', systems: [{ name: 'Own' }, nest('Back', 'open.vfx')] } };
    const editor = await editorWith({}, files);
    await addEffect(editor, '/fx/a.vfx', 'reference');
    expect(editor.messages.refusal).toBe(
      'a.vfx cannot be added: A: Back: the nested effects form a cycle: open.vfx → a.vfx → open.vfx.',
    );
    expect(editor.document.canUndo).toBe(false);
    const { document } = await editorWith({ systems: [nest('A', '/fx/a.vfx')] }, files);
    expect(namesOf(document.expanded)).toEqual(['A', 'A/Own', 'A/Back']);
    expect(document.nestingProblems).toHaveLength(1);
  });

  it('keeps its bindings and signals through renaming, deleting and pasting', async () => {
    const { document } = await editorWith({
      parameters: [power],
      signals: [{ name: 'A/impact', time: 2 }],
      systems: [nest('A', '/fx/a.vfx', { bindings: { size: 'power' } })],
    });
    const bindingsOf = ({ systems }: Effect) => systems[0].nested!.bindings;
    expect(bindingsOf(renameParameter(document.effect, 'power', 'force'))).toEqual({ size: 'force' });
    expect(bindingsOf(deleteParameter(document.effect, 'power'))).toEqual({ size: '' });
    const pasted = paste(effectOf({}), [], readClip(copySystems(document.effect, [['systems', 0]]))).effect;
    expect([pasted.parameters, bindingsOf(pasted)]).toEqual([[power], { size: 'power' }]);
    document.setField(['systems', 0, 'name'], systemFields.name, 'Bolt');
    expect(document.effect.signals[0].name).toBe('Bolt/impact');
  });

  it('is unpacked into a group that plays the very same', async () => {
    const inner = {
      parameters: [power, { name: 'goal', type: 'point', default: [1, 0, 0] }],
      cues: [{ name: 'boom', time: 1 }],
      meshes: [{ name: 'Box' }],
      systems: [byPower],
    };
    const rest = { transform: { scale: [2, 2, 2] }, main: { startDelay: 1 } };
    const systems = [nest('A', '/fx/a.vfx', { bindings: { power: 'power' } }, rest), nest('B', '/fx/gone.vfx')];
    const { document } = await editorWith({ parameters: [power], systems }, { '/fx/a.vfx': inner });
    const before = serializeEffect(document.expanded);
    document.commit({ effect: document.nesting.unpack(document.effect, ['systems', 0]) });
    expect(document.effect.systems[0]).toMatchObject({ group: true, children: [{ name: 'A/Particles' }] });
    expect(serializeEffect(document.expanded)).toBe(before);
    expect(() => document.nesting.unpack(document.effect, ['systems', 1])).toThrow('gone.vfx');
  });

  it('keeps the systems that an edit elsewhere leaves alone, so that nothing is compiled again', async () => {
    const files = { '/fx/a.vfx': { parameters: [power], systems: [byPower] } };
    const { document } = await editorWith({ systems: [nest('A', '/fx/a.vfx'), { name: 'Own' }] }, files);
    const before = document.expanded.systems[0].children[0];
    document.setField(['systems', 1, 'active'], systemFields.active, false);
    expect(document.expanded.systems[0].children[0]).toBe(before);
  });
});

it('adds a copy with its parameters, variants, meshes, cues and links, under names that are free', async () => {
  const source = {
    name: 'Hit',
    parameters: [{ ...power, default: 5 }],
    variants: [{ name: 'big', values: { power: 9 } }],
    cues: [{ name: 'boom' }],
    meshes: [{ name: 'Box' }],
    systems: [
      {
        name: 'Sparks',
        ...byPower,
        subEmitters: { subEmitters: [{ emitter: 'Edge' }] },
        material: { texture: 'dot.png' },
      },
      { name: 'Edge', shape: { shapeType: 'dissolveEdge' } },
    ],
  };
  const own = {
    parameters: [power],
    variants: [{ name: 'Big', values: { power: 2 } }],
    meshes: [{ name: 'Box' }],
    systems: [{ name: 'Edge' }],
  };
  const editor = await editorWith(own, { '/lib/hit.vfx': source });
  await addEffect(editor, '/lib/hit.vfx', 'copy');
  const { effect } = editor.document;
  expect(namesOf(effect)).toEqual(['Edge', 'Hit', 'Sparks', 'Edge 2']);
  expect(effect).toMatchObject({
    parameters: [
      { name: 'power', default: 1 },
      { name: 'power2', default: 5 },
    ],
    variants: [{ name: 'Big', values: { power: 2, power2: 9 } }],
    meshes: [{ name: 'Box' }, { name: 'Box 2' }],
    cues: [{ name: 'boom' }],
  });
  expect(effect.systems[1].children).toMatchObject([
    {
      emission: { rateOverTime: { expression: 'power2' } },
      subEmitters: { subEmitters: [{ emitter: 'Edge 2' }] },
      material: { texture: '/lib/dot.png' },
    },
    { shape: { dissolvingMesh: 'Box 2' } },
  ]);
  editor.document.undo();
  expect(editor.document.effect).toEqual(effectOf(own));
});

describe('groups', () => {
  /** For each system that emits: where it is, how large its particles are, and when it starts. */
  function playOf(effect: Effect): Record<string, number[]> {
    const all = allSystems(new EffectDocument(effect).expanded).filter(({ system }) => system.main.maxParticles > 0);
    const entries = all.map(({ system, ancestors }) => {
      const pose = ancestors.reduceRight(
        (own, { transform }) => own.applyParent(Pose.of(transform)),
        Pose.of(system.transform),
      );
      const size = system.main.scalingMode === 'local' ? system.transform.scale[0] : pose.values[7];
      return [system.name, [...pose.values.subarray(0, 3), size, system.main.startDelay, system.main.gravityModifier]];
    });
    return Object.fromEntries(entries);
  }

  const transform = fc.record({
    position: fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 3, maxLength: 3 }),
    rotation: fc.constantFrom([0, 0, 0], [0, 90, 0], [20, 30, 40]),
    scale: fc.constantFrom([1, 1, 1], [2, 2, 2], [0.5, 0.5, 0.5]),
  });
  const main = fc.record({
    startDelay: fc.nat(2),
    scalingMode: fc.constantFrom('local', 'hierarchy'),
    gravityModifier: fc.constant(1),
  });
  const { node } = fc.letrec<{ node: object }>((tie) => ({
    node: fc.record({
      group: fc.boolean(),
      transform,
      main,
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('node'), { maxLength: 2 })),
    }),
  }));
  const named = (nodes: any[], above = 'n'): object[] =>
    nodes.map((each, i) => ({ ...each, name: above + i, children: named(each.children, above + i) }));

  it('are made and taken away with no change to what plays', () => {
    fc.assert(
      fc.property(fc.array(node, { minLength: 1, maxLength: 3 }), fc.nat(), (nodes, pick) => {
        const effect = effectOf({ systems: named(nodes) });
        const all = allSystems(effect);
        const { system, path } = all[pick % all.length];
        const edited = (system.group ? ungroup(effect, path) : groupSystems(effect, [path])).effect;
        expect(allSystems(edited).length).toBe(all.length + (system.group ? -1 : 1));
        const [before, after] = [effect, edited].map(playOf);
        expect(Object.keys(after)).toEqual(Object.keys(before));
        for (const name in before) expectClose(after[name], before[name], 1e-3);
      }),
      { numRuns: 60 },
    );
  });

  it('take the place of the first of their systems, and hand their signals on', () => {
    const effect = effectOf({ systems: ['a', 'b', 'c', 'd'].map((name) => ({ name })) });
    const grouped = groupSystems(effect, [
      ['systems', 3],
      ['systems', 1],
    ]);
    expect([namesOf(grouped.effect), grouped.selection]).toEqual([
      ['a', 'Group', 'b', 'd', 'c'],
      ['systems', 1],
    ]);
    const waiting = effectOf({ systems: [{ group: true, active: false, main: { startOn: 'go' }, children: [{}] }] });
    expect(ungroup(waiting, ['systems', 0]).effect.systems).toMatchObject([{ active: false, main: { startOn: 'go' } }]);
  });

  it('fold, stay folded through edits, open for a selection, and are muted whole', async () => {
    const systems = [{ name: 'G', group: true, children: [{ name: 'In' }] }, nest('A', '/fx/a.vfx'), { name: 'Last' }];
    const { document } = await editorWith({ systems }, { '/fx/a.vfx': { systems: [{ name: 'Deep' }] } });
    const [folds, visibility] = [foldsOf(document), new Visibility(document)];
    const rows = () => rowsOf(document).map(({ name }) => name);
    expect(rows()).toEqual(['G', 'In', 'A', 'Last']);
    document.select(['systems', 0, 'children', 0]);
    folds.setFolded([['systems', 0]], true);
    folds.setFolded([['systems', 1]], false);
    expect([rows(), document.selected!.system.name]).toEqual([['G', 'A', 'Deep', 'Last'], 'G']);
    visibility.toggleMute(['systems', 1]);
    document.commit(groupSystems(document.effect, [['systems', 0]]));
    expect(rows()).toEqual(['Group', 'G', 'A', 'Deep', 'Last']);
    expect([...visibility.hidden]).toEqual([3, 4]);
    document.select(['systems', 0, 'children', 0, 'children', 0]);
    expect(rows()).toContain('In');
  });

  it('move the bars of their systems on the timeline, and span them', () => {
    const child = { main: { loop: false, startDelay: 0.5, duration: 1, startLifetime: 2 }, emission: {} };
    const { effect, expanded } = new EffectDocument(
      effectOf({ systems: [{ group: true, main: { startDelay: 1 }, children: [child] }] }),
    );
    const tracks = lanesOf(effect, expanded, 10).map(({ system, signals }) =>
      trackOf(system, 10, false, signals!.runs[0]),
    );
    expect(tracks.map(({ delay, duration, end }) => [delay.value, delay.at, duration.at, end])).toEqual([
      [1, 1, 2.5, 4.5],
      [0.5, 1.5, 2.5, 4.5],
    ]);
  });
});

describe('the loop switch', () => {
  it('is one step of undo, and switching back gives the effect that there was', async () => {
    const systems = [{ emission: {} }, { main: { loop: false }, emission: {} }];
    const { document } = await editorWith({ systems });
    const { effect } = document;
    setLooping(document, false);
    expect(document.expanded.systems.map(({ main }) => main.loop)).toEqual([false, false]);
    setLooping(document, true);
    expect([document.effect, document.unsaved]).toEqual([effect, false]);
    document.undo();
    expect(document.effect.playback).toBe('once');
  });

  it('says why an effect that only follows signals cannot loop', async () => {
    const { document } = await editorWith({ systems: [{ main: { loop: false, startOn: 'hit' }, emission: {} }] });
    expect(() => setLooping(document, true)).toThrow('follows signals');
    expect(document.canUndo).toBe(false);
  });
});
