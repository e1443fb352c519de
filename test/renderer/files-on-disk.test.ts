/** The page's file logic against the real workspace and a real disk. Only the dialogs are stand-ins. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Workspace } from '../../main/workspace/workspace';
import { stack } from '../../modules/stack/stack';
import { AssetFiles } from '../../renderer/document/asset-files';
import { Autosaver } from '../../renderer/document/autosaver';
import { EffectDocument } from '../../renderer/document/effect-document';
import { FileWorkflow } from '../../renderer/document/file-workflow';
import { Messages } from '../../renderer/document/messages';
import { newEffect } from '../../renderer/document/new-effect';
import { effectText, folderWith, whitePng } from '../support/effect-files';

const original = effectText('A', 'used.png');
const project = () =>
  folderWith({
    'work/a.vfx': original,
    'work/used.png': whitePng,
    'work/private.png': whitePng,
    'assets/presets/fire.vfx': effectText('Fire', '../textures/flame.png'),
    'assets/presets/broken.vfx': '{',
    'assets/textures/flame.png': 'flame',
  });

async function start(at = project(), launch: string | null = 'work/a.vfx') {
  const workspace = new Workspace(launch ? at(launch) : undefined, at('profile'), at('assets'));
  const dialogs = { open: vi.fn(), chooseSavePath: vi.fn(), confirmUnsaved: vi.fn(), confirmOverwrite: vi.fn() };
  const host = { ...workspace.calls, ...dialogs };
  const document = new EffectDocument(newEffect());
  const messages = new Messages();
  const files = new FileWorkflow(document, host as any, messages);
  const autosaver = new Autosaver(document, files, host as any, messages);
  await Promise.all([files.openLaunchFile(), autosaver.offerLostWork()]);
  return {
    ...{ at, workspace, host, document, messages, files, autosaver },
    material: () => document.effect.systems[0].material,
    set: (name: string, value: unknown) =>
      document.setField(['systems', 0, 'material', name], stack.material.fields[name], value),
    offers: () => [...messages.offers.values()],
    read: (name: string) => readFileSync(at(name), 'utf8'),
    saveAs(name: string) {
      host.chooseSavePath.mockResolvedValue(workspace.files.allowSaving(at(name)));
      return files.saveAs();
    },
  };
}

afterEach(() => void vi.useRealTimers());

describe('a file that another program changes', () => {
  const theirs = effectText('Theirs', 'private.png');

  it('is not overwritten until the user says so, even before the change is noticed', async () => {
    const { at, host, document, files, set, read } = await start();
    set('intensity', 2);
    writeFileSync(at('work/a.vfx'), theirs);
    host.confirmOverwrite.mockResolvedValue('cancel');
    await files.save();
    expect([read('work/a.vfx'), document.unsaved]).toEqual([theirs, true]);
    host.confirmOverwrite.mockResolvedValue('overwrite');
    await files.save();
    expect(read('work/a.vfx')).toContain('"intensity": 2');
  });

  it('reloads with its new textures, as a step that undo takes back', async () => {
    const { at, host, document, files, set, offers, material } = await start();
    set('intensity', 2);
    writeFileSync(at('work/a.vfx'), theirs);
    await files.checkDisk();
    offers()[0].choices.Reload();
    await expect.poll(offers).toEqual([]);
    expect([document.effect.name, document.unsaved]).toEqual(['Theirs', false]);
    expect(Buffer.from(await host.readAsset(at('work/private.png')))).toEqual(whitePng);
    document.undo();
    expect(material().intensity).toBe(2);
  });

  it('is told once, and Save still asks after Keep mine', async () => {
    const { at, host, document, files, offers, read } = await start();
    writeFileSync(at('work/a.vfx'), theirs);
    await files.checkDisk();
    offers()[0].choices['Keep mine']();
    await files.checkDisk();
    expect([offers(), document.unsaved]).toEqual([[], true]);
    host.confirmOverwrite.mockResolvedValue('cancel');
    await files.save();
    expect(read('work/a.vfx')).toBe(theirs);
  });

  it('is no news when the text is the same, or the change was our own save', async () => {
    const { at, files, set, offers } = await start();
    writeFileSync(at('work/a.vfx'), original);
    await files.checkDisk();
    expect(offers()).toEqual([]);
    set('intensity', 2);
    await Promise.all([files.save(), files.checkDisk()]);
    await files.checkDisk();
    expect(offers()).toEqual([]);
  });

  it('keeps the document and the offer when the new text is no effect', async () => {
    const { at, document, messages, files, offers } = await start();
    writeFileSync(at('work/a.vfx'), '<<<<<<< HEAD');
    await files.checkDisk();
    await files.reload();
    expect(messages.failure).toContain('a.vfx:1:');
    expect([document.effect.name, offers().length]).toEqual(['A', 1]);
  });

  it('is written again, with no question, after it was deleted', async () => {
    const { at, host, files, offers } = await start();
    rmSync(at('work/a.vfx'));
    await files.checkDisk();
    expect(offers()[0].text).toContain('deleted or moved');
    await files.save();
    expect([existsSync(at('work/a.vfx')), host.confirmOverwrite.mock.calls, offers()]).toEqual([true, [], []]);
  });
});

describe('textures and models', () => {
  const reloadsOf = async (assetFiles: AssetFiles) => {
    const before = assetFiles.version;
    await assetFiles.checkDisk();
    return assetFiles.version - before;
  };

  it('reload once in every page when they change, go and come back', async () => {
    const { at, host, document } = await start();
    const pages = [new AssetFiles(host, document), new AssetFiles(host, document)];
    for (const change of [(path) => writeFileSync(path, 'new'), rmSync, (path) => writeFileSync(path, 'back')]) {
      for (const page of pages) await page.read(at('work/used.png')).catch(() => undefined);
      expect(await reloadsOf(pages[0])).toBe(0);
      change(at('work/used.png'));
      for (const page of pages) expect([await reloadsOf(page), await reloadsOf(page)]).toEqual([1, 0]);
    }
  });

  it('tell the page nothing of a file that it may not read', async () => {
    const { at, host } = await start();
    expect(await host.assetStamps([at('work/private.png')])).toEqual(['']);
  });

  it("include a glTF's buffers", async () => {
    const { at, workspace, host, document } = await start();
    const assetFiles = new AssetFiles(host, document);
    writeFileSync(at('work/m.gltf'), JSON.stringify({ buffers: [{ uri: 'm.bin' }] }));
    writeFileSync(at('work/m.bin'), 'old');
    await assetFiles.read(workspace.files.allowAsset(at('work/m.gltf')));
    await assetFiles.read(at('work/m.bin'));
    writeFileSync(at('work/m.bin'), 'longer');
    expect(await reloadsOf(assetFiles)).toBe(1);
  });
});

describe('recent files', () => {
  it('outlast the app, newest first, each once, ten at most', async () => {
    const { at, saveAs } = await start();
    for (const n of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 5]) await saveAs(`work/${n}.vfx`);
    const next = await start(at, null);
    expect(await next.host.recentFiles()).toEqual([5, 9, 8, 7, 6, 4, 3, 2, 1, 0].map((n) => at(`work/${n}.vfx`)));
    await next.files.openRecent(at('work/3.vfx'));
    expect(next.document.path).toBe(at('work/3.vfx'));
    await expect(next.host.reopen(at('work/a.vfx'))).rejects.toThrow('not opened or chosen');
  });

  it('do not let the page read an image by saving a reference to it, now or after a restart', async () => {
    const { at, host, files, set } = await start();
    set('texture', at('work/private.png'));
    await files.save();
    for (const page of [host, (await start(at, null)).host]) {
      await page.reopen(at('work/a.vfx'));
      await expect(page.readAsset(at('work/private.png'))).rejects.toThrow('it was not chosen');
    }
  });

  it('start afresh from a damaged profile', async () => {
    const at = project();
    mkdirSync(at('profile/autosave'), { recursive: true });
    for (const name of ['recent-files', 'panel-sizes', 'autosave/x']) writeFileSync(at(`profile/${name}.json`), '[1');
    const { host, offers } = await start(at);
    expect([await host.recentFiles(), await host.panelSizes(), offers()]).toEqual([[at('work/a.vfx')], {}, []]);
  });
});

describe('a preset', () => {
  async function openFire() {
    const editor = await start(project(), null);
    const presets = await editor.host.presets();
    expect(presets.map(({ name }) => name)).toEqual(['broken', 'Fire']);
    await editor.files.openPreset(presets[1]);
    return editor;
  }

  it('opens untitled, cannot be saved over, and is not a recent file', async () => {
    const { at, host, document } = await openFire();
    expect([document.effect.name, document.path, await host.recentFiles()]).toEqual(['Fire', undefined, []]);
    await expect(host.save({ path: at('assets/presets/fire.vfx'), text: '' })).rejects.toThrow('not opened');
    await expect(host.openPreset(`${at('assets/presets')}/../../work/a.vfx`)).rejects.toThrow('not a preset');
  });

  it('has its textures copied beside it, past a different file of that name, and only once', async () => {
    const { at, document, files, saveAs, read } = await openFire();
    writeFileSync(at('work/flame.png'), 'mine');
    await saveAs('work/fire.vfx');
    expect([read('work/flame.png'), read('work/flame-2.png'), document.unsaved]).toEqual(['mine', 'flame', false]);
    await files.openPreset({ name: 'Fire', path: at('assets/presets/fire.vfx') } as any);
    await saveAs('work/again.vfx');
    expect(JSON.parse(read('work/again.vfx')).systems[0].material.texture).toBe('flame-2.png');
    expect(existsSync(at('work/flame-3.png'))).toBe(false);
  });

  it('keeps its undo and redo through a save, and the copies of its textures through those', async () => {
    const { at, document, saveAs, set, material } = await openFire();
    for (const intensity of [2, 3]) set('intensity', intensity);
    document.undo();
    await saveAs('work/fire.vfx');
    const texture = at('work/flame.png');
    document.redo();
    expect(material()).toMatchObject({ intensity: 3, texture });
    document.undo();
    expect(document.unsaved).toBe(false);
    document.undo();
    expect([material().texture, document.unsaved, document.canUndo]).toEqual([texture, true, false]);
  });
});

describe('autosave', () => {
  const copies = (at) =>
    (existsSync(at('profile/autosave')) ? readdirSync(at('profile/autosave')) : []).filter((name) =>
      name.endsWith('.json'),
    );

  async function leaveWork(texture?: string) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const editor = await start();
    editor.set('intensity', 2);
    if (texture) editor.set('texture', editor.at(texture));
    vi.runAllTimers();
    vi.useRealTimers();
    await expect.poll(() => copies(editor.at)).toHaveLength(1);
    return editor;
  }

  it('leaves the file alone, and goes once the work is saved', async () => {
    const { at, files, read } = await leaveWork();
    expect(read('work/a.vfx')).toBe(original);
    await files.save();
    await expect.poll(() => copies(at)).toEqual([]);
  });

  it('comes back unsaved, with its textures, and notices that the file changed meanwhile', async () => {
    const { at } = await leaveWork();
    const [lost] = copies(at);
    writeFileSync(at('work/a.vfx'), effectText('Theirs'));
    const { host, document, files, offers, material } = await start(at, null);
    offers()[0].choices.Restore();
    await expect.poll(() => copies(at)).not.toContain(lost);
    expect([material().intensity, document.path, document.unsaved]).toEqual([2, at('work/a.vfx'), true]);
    expect(copies(at)).toHaveLength(1);
    expect(Buffer.from(await host.readAsset(material().texture))).toEqual(whitePng);
    await files.checkDisk();
    expect(offers()[0].text).toContain('changed by another program');
  });

  it('allows no image that was never chosen', async () => {
    const { at } = await leaveWork('work/private.png');
    const { host } = await start(at, null);
    await host.recover((await host.lostWork())[0].id);
    await expect(host.readAsset(at('work/private.png'))).rejects.toThrow('it was not chosen');
  });

  it('is not offered while the editor that made it runs', async () => {
    const { at, read } = await leaveWork();
    const name = `profile/autosave/${copies(at)[0]}`;
    writeFileSync(at(name), JSON.stringify({ ...JSON.parse(read(name)), pid: process.ppid }));
    expect((await start(at, null)).offers()).toEqual([]);
  });

  it('is not discarded by an old offer once its page is known to live', async () => {
    const { at, workspace, host, autosaver } = await leaveWork();
    const [{ id }] = await host.lostWork();
    workspace.autosaves.claimed.add(autosaver.id);
    await host.discardLostWork(id);
    expect([await host.lostWork(), copies(at).length]).toEqual([[], 1]);
  });
});

it('shows a slow open, and Cancel keeps the document and frees the other commands', async () => {
  const { at, host, document, messages, files } = await start();
  host.open.mockImplementation(() => {
    queueMicrotask(() => files.reading(at('far.vfx')));
    return new Promise(() => {});
  });
  const opening = files.open();
  await expect.poll(() => messages.slowWork.tasks).toMatchObject([{ label: 'Opening far.vfx' }]);
  messages.slowWork.tasks[0].cancel();
  expect([await opening, await files.save()]).toEqual([false, true]);
  expect([document.effect.name, messages.failure]).toEqual(['A', undefined]);
  await expect.poll(() => messages.slowWork.tasks).toEqual([]);
});
