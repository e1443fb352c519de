import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { moveFile } from '../../../main/workspace/folder/move-file';
import { Workspace } from '../../../main/workspace/workspace';
import { EffectError } from '../../../modules/base/effect-error';
import { emptySetup, parseSetup, type PreviewSetup, serializeSetup } from '../../../modules/protocol/preview-setup';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { isPosix } from '../../support/environment';

const textOf = (setup: Partial<PreviewSetup>) => serializeSetup({ ...emptySetup, ...setup });

async function opened(files: Record<string, string> = {}) {
  const at = folderWith({
    'game/a.vfx': effectText('a'),
    'game/art/shot.png': whitePng,
    'private.png': whitePng,
    ...files,
  });
  const workspace = new Workspace(at('game/a.vfx'), at('profile'), at('assets'));
  await workspace.calls.launchFile();
  const save = (setup: Partial<PreviewSetup>) =>
    workspace.calls.saveSetup({ effectPath: at('game/a.vfx'), setup: textOf(setup) });
  return { at, workspace, calls: workspace.calls, save };
}

it('keeps a setup beside its effect with relative references, and keeps no empty one', async () => {
  const { at, workspace, calls, save } = await opened();
  const backdrop = workspace.files.allowAsset(at('game/art/shot.png'));
  await save({ backdrop, character: 'builtin:figure' });
  expect(JSON.parse(readFileSync(at('game/a.preview.json'), 'utf8'))).toEqual({
    backdrop: 'art/shot.png',
    character: 'builtin:figure',
  });

  const later = new Workspace(at('game/a.vfx'), at('profile'), at('assets')).calls;
  await later.launchFile();
  await expect(later.readAsset(backdrop)).rejects.toThrow('it was not chosen');
  expect((await later.readSetup(at('game/a.vfx'))).backdrop).toBe(backdrop);
  expect(await later.readAsset(backdrop)).toEqual(new Uint8Array(whitePng));

  await save({});
  expect(existsSync(at('game/a.preview.json'))).toBe(false);
  expect(await calls.readSetup(at('game/a.vfx'))).toEqual(emptySetup);
});

it('lets the page name no file that the user did not choose, and no effect that is not open', async () => {
  const { at, calls, save } = await opened({ 'game/b.vfx': effectText('b') });
  for (const backdrop of [at('private.png'), '../private.png'])
    await expect(save({ backdrop })).rejects.toThrow('it was not chosen');
  await expect(calls.readSetup(at('game/b.vfx'))).rejects.toThrow('it was not opened');
  await expect(calls.saveSetup({ effectPath: at('game/b.vfx'), setup: textOf({ facing: 0 }) })).rejects.toThrow(
    'it was not opened',
  );
  expect(['a', 'b'].map((name) => existsSync(at(`game/${name}.preview.json`)))).toEqual([false, false]);
});

it('names the slip in a setup, and does not save over it', async () => {
  const { at, calls, save } = await opened({ 'game/a.preview.json': '{ "facing": 90, }' });
  await expect(calls.readSetup(at('game/a.vfx'))).rejects.toThrow('a.preview.json:1:17: not valid JSON');
  await expect(save({ facing: 0 })).rejects.toThrow('not valid JSON');
  expect(readFileSync(at('game/a.preview.json'), 'utf8')).toBe('{ "facing": 90, }');
});

it.runIf(isPosix)('follows no link in its place (POSIX)', async () => {
  const { at, calls, save } = await opened({ 'other.json': '{}' });
  symlinkSync(at('other.json'), at('game/a.preview.json'));
  await expect(calls.readSetup(at('game/a.vfx'))).rejects.toThrow('it is a link');
  await expect(save({ facing: 0 })).rejects.toThrow('it is a link');
  expect(readFileSync(at('other.json'), 'utf8')).toBe('{}');
});

it('writes a clip only where the user chose, and asks before it shows a backdrop from outside the project', async () => {
  const { at, workspace, calls } = await opened();
  const backdrop = workspace.files.allowAsset(at('private.png'));
  const request = {
    ...{ target: 'clip', text: effectText('a'), effectPath: at('game/a.vfx'), path: at('game/a.gif') },
    ...{ base64: btoa('GIF89a'), summary: '', setup: textOf({ backdrop }) },
  } as const;
  await expect(calls.writeExport(request)).rejects.toThrow('it was not chosen for this export');
  await workspace.choices.accept('gif', request.path);
  expect(await calls.writeExport(request)).toMatchObject({ outside: [{ path: backdrop, owner: 'Preview backdrop' }] });
  expect(existsSync(request.path)).toBe(false);
  await calls.writeExport({ ...request, allowed: [backdrop] });
  expect(readFileSync(request.path, 'utf8')).toBe('GIF89a');
});

it('goes along when its effect is renamed or moved, and follows a renamed backdrop', async () => {
  const { at } = await opened({ 'game/a.preview.json': '{ "backdrop": "art/shot.png" }' });
  const backdropIn = (name: string) => JSON.parse(readFileSync(at(`game/${name}.preview.json`), 'utf8')).backdrop;
  await moveFile(at('game'), 'a.vfx', 'fx/b.vfx');
  expect([backdropIn('fx/b'), existsSync(at('game/a.preview.json'))]).toEqual(['../art/shot.png', false]);
  await moveFile(at('game'), 'art/shot.png', 'art/forest.png');
  await moveFile(at('game'), 'fx', 'art/fx');
  expect(backdropIn('art/fx/b')).toBe('../forest.png');
});

it('reads back any setup that it writes, and refuses any other text by name', () => {
  const place = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.nat(99), fc.nat(99));
  const camera = fc.record({
    name: fc.string(),
    position: place,
    target: fc.constant([0, 0, 0] as const),
    fov: fc.integer({ min: 1, max: 179 }),
  });
  const setups = fc.record({ bone: fc.string(), offset: place, cameras: fc.array(camera, { maxLength: 3 }) });
  fc.assert(
    fc.property(setups, fc.nat(300), fc.string({ maxLength: 2 }), (setup, cut, slip) => {
      const text = textOf(setup);
      expect(parseSetup(text, 'a')).toEqual({ ...emptySetup, ...setup });
      try {
        parseSetup(text.slice(0, cut) + slip + text.slice(cut + 1), 'a');
      } catch (error) {
        expect(error).toBeInstanceOf(EffectError);
      }
    }),
  );
});
