/** Save As and Relink, against the real workspace and a real disk. Only the dialogs are stand-ins. */
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { Workspace } from '../../main/workspace/workspace';
import { referencedFiles } from '../../modules/format/references';
import { chooseCalls } from '../../modules/protocol/choose-calls';
import { copyQuestion } from '../../modules/protocol/copy-question';
import { AssetFiles } from '../../renderer/document/asset-files';
import { EffectDocument } from '../../renderer/document/effect-document';
import { FileWorkflow } from '../../renderer/document/file-workflow';
import { Messages } from '../../renderer/document/messages';
import { newEffect } from '../../renderer/document/new-effect';
import { relink } from '../../renderer/shell/relink';
import { effectText, folderWith } from '../support/effect-files';

const effectOf = (...systems: object[]) => JSON.stringify({ format: 'kunai-vfx', version: 1, systems });

async function start(contents: Record<string, string>, launch: string | null = 'old/a.vfx') {
  const at = folderWith(contents);
  const workspace = new Workspace(launch ? at(launch) : undefined, at('profile'), at('assets'));
  let choice = '';
  const host = {
    ...workspace.calls,
    ...chooseCalls((purpose) => workspace.choices.accept(purpose, at(choice))),
    confirmOverwrite: vi.fn(async (_name) => 'cancel'),
    confirmCopying: vi.fn(async (_files) => true),
  };
  const document = new EffectDocument(newEffect());
  const messages = new Messages();
  const files = new FileWorkflow(document, host as any, messages);
  const editor = { host, document, messages, files, assetFiles: new AssetFiles(host, document) };
  await files.openLaunchFile();
  return {
    ...{ at, ...editor },
    read: (name: string) => readFileSync(at(name), 'utf8'),
    named: () => referencedFiles(document.effect).map((file) => file.replace(`${at()}/`, '')),
    saveAs(name: string) {
      mkdirSync(dirname(at((choice = name))), { recursive: true });
      return files.saveAs();
    },
    relink: (lost: string, found: string) => ((choice = found), relink(editor as any, at(lost), 'image')),
  };
}

describe('Save As', () => {
  it('copies textures of one name apart, reuses an identical file and replaces none', async () => {
    const { document, saveAs, read, named } = await start({
      'old/a.vfx': effectText('A', 'x/t.png', 'y/t.png', 'same.png', 'lost.png'),
      ...{ 'old/x/t.png': 'x', 'old/y/t.png': 'y', 'old/same.png': 'same' },
      ...{ 'new/t.png': 'mine', 'new/same.png': 'same' },
    });
    await saveAs('new/b.vfx');
    expect(named()).toEqual(['new/t-2.png', 'new/t-3.png', 'new/same.png', 'old/lost.png']);
    expect(['t', 't-2', 't-3'].map((name) => read(`new/${name}.png`))).toEqual(['mine', 'x', 'y']);
    expect(JSON.parse(read('new/b.vfx')).systems[0].material.texture).toBe('t-2.png');
    expect(document.unsaved).toBe(false);
  });

  it('asks if another editor takes the name in the meantime', async () => {
    const { at, host, saveAs, read } = await start({ 'old/a.vfx': effectText('A', 't.png'), 'old/t.png': 't' });
    host.confirmCopying.mockImplementation(async () => (writeFileSync(at('new/b.vfx'), 'theirs'), false));
    await saveAs('new/b.vfx');
    expect([host.confirmOverwrite.mock.calls, read('new/b.vfx')]).toEqual([[['b.vfx']], 'theirs']);
  });

  it('takes a model with its parts, past a folder that holds another', async () => {
    const { saveAs, read, named } = await start({
      'old/a.vfx': effectOf({ renderer: { renderMode: 'mesh', model: 'm.gltf' } }),
      'old/m.gltf': JSON.stringify({ buffers: [{ uri: 'm.bin' }], images: [{ uri: 'maps/skin.png' }] }),
      ...{ 'old/m.bin': 'buffer', 'old/maps/skin.png': 'skin', 'new/m/m.bin': 'mine' },
    });
    await saveAs('new/b.vfx');
    expect(named()).toEqual(['new/m-2/m.gltf']);
    expect(['m/m.bin', 'm-2/m.bin', 'm-2/maps/skin.png'].map((name) => read(`new/${name}`))).toEqual([
      'mine',
      'buffer',
      'skin',
    ]);
  });

  it('asks nothing within one project, and copies nothing if the user declines', async () => {
    const { at, host, saveAs, named } = await start(
      { 'game/package.json': '{}', 'game/old/a.vfx': effectText('A', 't.png'), 'game/old/t.png': 't' },
      'game/old/a.vfx',
    );
    await saveAs('game/new/b.vfx');
    expect(host.confirmCopying).not.toHaveBeenCalled();
    host.confirmCopying.mockResolvedValue(false);
    await saveAs('away/c.vfx');
    expect([named(), readdirSync(at('away'))]).toEqual([['game/old/t.png'], ['c.vfx']]);
  });

  it('names a file from outside the old project, and takes none from there for a module that is off', async () => {
    const off = (texture: string) => ({ trailMaterial: { enabled: false, texture } });
    const { at, host, saveAs } = await start({
      'old/a.vfx': effectOf({ material: { texture: '../used.png' } }, off('../private.png'), off('spare.png')),
      ...{ 'used.png': 'used', 'private.png': 'private', 'old/spare.png': 'spare' },
    });
    await saveAs('new/b.vfx');
    const { detail } = copyQuestion(host.confirmCopying.mock.calls[0][0]);
    expect(detail).toContain(`From outside its old project:\n${realpathSync(at('used.png'))}`);
    expect(readdirSync(at('new'))).toEqual(['b.vfx', 'spare.png', 'used.png']);
  });

  it('leaves the document with its old files if the save fails', async () => {
    const { host, document, saveAs, named } = await start({ 'old/a.vfx': effectText('A', 't.png'), 'old/t.png': 't' });
    host.save = () => Promise.reject(new Error('the disk is full'));
    expect([await saveAs('new/b.vfx'), named(), document.unsaved]).toEqual([false, ['old/t.png'], false]);
  });

  it('lets a dropped effect read its new project and what the effects there name, but no other file', async () => {
    const { at, host, files, saveAs } = await start(
      { 'fx/a.vfx': effectText('A', '../shared.png'), 'fx/t.png': 't', 'shared.png': 's', 'private.png': 'p' },
      null,
    );
    await files.receive({ name: 'a.vfx', text: effectText('A', 't.png', '../shared.png', '../private.png') });
    await saveAs('fx/b.vfx');
    await host.reopen(at('fx/b.vfx'));
    const reads = await Promise.allSettled(
      ['fx/t.png', 'shared.png', 'private.png'].map((name) => host.readAsset(at(name))),
    );
    expect(reads.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected']);
  });
});

describe('Relink', () => {
  it('finds the other lost files in that folder and below, in any letter case, as one step', async () => {
    const { document, relink, named } = await start({
      'old/a.vfx': effectText('A', 'a.png', 'B.PNG', 'sub/c.png', 'far/d.png', 'kept.png', 'gone.png'),
      'old/kept.png': '',
      ...Object.fromEntries(['a2', 'b', 'sub/c', 'd', 'kept'].map((name) => [`art/${name}.png`, ''])),
    });
    await relink('old/a.png', 'art/a2.png');
    expect(named()).toEqual(['art/a2.png', 'art/b.png', 'art/sub/c.png', 'art/d.png', 'old/kept.png', 'old/gone.png']);
    document.undo();
    expect(document.canUndo).toBe(false);
  });

  it('does not take two lost files of one name for one file', async () => {
    const { relink, named } = await start({ 'old/a.vfx': effectText('A', 'x/t.png', 'y/t.png'), 'art/t.png': '' });
    await relink('old/x/t.png', 'art/t.png');
    expect(named()).toEqual(['art/t.png', 'old/y/t.png']);
  });

  it('searches no folder that the user did not pick for it', async () => {
    const { at, host } = await start({ 'old/a.vfx': effectText('A'), 'old/private.png': '' });
    await expect(host.findLostAssets({ lost: at('old/x.png'), named: [at('old/private.png')] })).rejects.toThrow(
      'No file was chosen',
    );
  });
});
