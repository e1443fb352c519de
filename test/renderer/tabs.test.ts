import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { effectText, folderWith } from '../support/effect-files';
import { editorOnDisk } from './editor-on-disk';

/** With `a` and `b` edited, and `c` on show. */
async function threeTabs() {
  const texts = ['a', 'b', 'c'].map((name) => [`${name}.vfx`, effectText(name, '', '')]);
  const editor = editorOnDisk(folderWith(Object.fromEntries(texts)));
  for (const [index, [name]] of texts.entries()) {
    await editor.open(name);
    if (index < 2) editor.set('intensity', index + 2);
  }
  return editor;
}

it('keeps the undo, redo and selection of each tab', async () => {
  const { files, document, names, material } = await threeTabs();
  expect([names(), document.canUndo]).toEqual([['a.vfx*', 'b.vfx*', 'c.vfx'], false]);
  await files.showNeighbor(1);
  document.undo();
  document.select(['systems', 1]);
  await files.showNeighbor(1);
  expect([names(), material().intensity]).toEqual([['a.vfx', 'b.vfx*', 'c.vfx'], 3]);
  expect([document.selected!.path, document.canRedo]).toEqual([['systems', 0], false]);
  await files.showNeighbor(-1);
  expect(document.selected!.path).toEqual(['systems', 1]);
  document.redo();
  expect(material().intensity).toBe(2);
});

it('shows the tab of a file that is opened again, and reads it anew only if that loses nothing', async () => {
  const { at, open, files, document, messages, names, material } = await threeTabs();
  for (const name of ['a.vfx', 'c.vfx']) writeFileSync(at(name), effectText('Theirs', ''));
  await open('a.vfx');
  await files.checkDisk();
  expect([material().intensity, messages.offers.size]).toEqual([2, 1]);
  await open('c.vfx');
  expect([names(), document.effect.name, messages.offers.size]).toEqual([['a.vfx*', 'b.vfx*', 'c.vfx'], 'Theirs', 0]);
  await open('a.vfx');
  await files.checkDisk();
  expect(messages.offers.size).toBe(1);
});

it('asks about the tab that is closed, and drops only its autosave', async () => {
  const { files, host, autosaver, names, autosaves, read } = await threeTabs();
  const [a, b] = files.tabs.all;
  await autosaver.update();
  for (const choice of ['cancel', 'discard', 'save']) host.confirmUnsaved.mockResolvedValueOnce(choice);
  expect([await files.close(a), autosaves().length]).toEqual([false, 2]);
  await files.close(a);
  await expect.poll(autosaves).toEqual([`${b.id}.json`]);
  await files.close(b);
  expect(host.confirmUnsaved.mock.calls).toEqual([['a.vfx'], ['a.vfx'], ['b.vfx']]);
  expect([names(), read('a.vfx').includes('intensity')]).toEqual([['c.vfx'], false]);
  expect(read('b.vfx')).toContain('"intensity": 3');
});

it('restores each tab after a crash, without taking the place of newer work', async () => {
  const { at, autosaver } = await threeTabs();
  await autosaver.update();
  const next = editorOnDisk(at);
  await next.open('a.vfx');
  next.set('intensity', 9);
  for (const { id } of await next.host.lostWork()) await next.files.recover(id);
  const restored = next.files.tabs.all.map(({ name, document }) => [
    name,
    document.effect.systems[0].material.intensity,
  ]);
  expect(Object.fromEntries(restored)).toEqual({ 'a.vfx': 9, a: 2, 'b.vfx': 3 });
});

it('closes the window only when every tab is saved', async () => {
  const { at, files, host, names } = await threeTabs();
  writeFileSync(at('b.vfx'), effectText('Theirs'));
  host.confirmOverwrite.mockResolvedValueOnce('cancel').mockResolvedValueOnce('overwrite');
  await files.saveAndClose();
  expect([names(), files.name, host.close.mock.calls]).toEqual([['a.vfx', 'b.vfx*', 'c.vfx'], 'b.vfx', []]);
  await files.saveAndClose();
  expect([names(), host.close.mock.calls]).toEqual([['a.vfx', 'b.vfx', 'c.vfx'], [[]]]);
});

it('never has one file in two tabs after Save As', async () => {
  const { files, messages, saveAs, names, read } = await threeTabs();
  await saveAs('a.vfx');
  expect([messages.failure, read('a.vfx')]).toEqual([expect.stringContaining('another tab'), effectText('a', '', '')]);
  await files.showNeighbor(-1);
  await saveAs('c.vfx');
  expect(names()).toEqual(['a.vfx*', 'c.vfx']);
});

it('opens a file in the place of a new effect that was never touched', async () => {
  const { files, open, set, names } = editorOnDisk(folderWith({ 'a.vfx': effectText('a', '') }));
  await files.new();
  set('intensity', 7);
  await files.new();
  await open('a.vfx');
  expect(names()).toEqual(['Untitled*', 'a.vfx']);
});
