import { expect, it, vi } from 'vitest';
import { stack } from '../../modules/stack/stack';
import { EffectDocument } from '../../renderer/document/effect-document';
import { FileWorkflow } from '../../renderer/document/file-workflow';
import { Messages } from '../../renderer/document/messages';
import { newEffect } from '../../renderer/document/new-effect';

const textured = JSON.stringify({
  format: 'kunai-vfx',
  version: 1,
  systems: [{ material: { texture: 'art/smoke.png' } }],
});

async function setUp(launchFile: object | null = { path: '/project/a.vfx', text: textured, version: 'first' }) {
  const disk = new Map<string, string>();
  const host = {
    launchFile: async () => launchFile,
    open: vi.fn(),
    chooseSavePath: vi.fn(),
    confirmUnsaved: vi.fn(),
    close: vi.fn(),
    assetsOutside: async () => ({ assets: [] }),
    placeAssets: async () => ({}),
    versionOnDisk: async () => 'first',
    save: vi.fn(async ({ path, text }) => (disk.set(path, text), text)),
  };
  const document = new EffectDocument(newEffect());
  const messages = new Messages();
  const files = new FileWorkflow(document, host as any, messages);
  await files.openLaunchFile();
  const setMaterial = (name: string, value: unknown) =>
    document.setField(['systems', 0, 'material', name], stack.material.fields[name], value);
  const savedMaterial = (path: string) => JSON.parse(disk.get(path)!).systems[0].material;
  return { host, document, messages, files, setMaterial, savedMaterial };
}

it('does not write a document that has not changed', async () => {
  const { host, files, setMaterial } = await setUp();
  setMaterial('intensity', 2);
  setMaterial('intensity', 1);
  await files.save();
  expect(host.save).not.toHaveBeenCalled();
});

it('points at the same texture from another folder, also after an undo past the Save As', async () => {
  const { host, document, files, setMaterial, savedMaterial } = await setUp();
  setMaterial('texture', '/project/art/fire.png');
  host.chooseSavePath.mockResolvedValue('/elsewhere/deep/b.vfx');
  await files.saveAs();
  expect(savedMaterial('/elsewhere/deep/b.vfx').texture).toBe('../../project/art/fire.png');
  document.undo();
  await files.save();
  expect(savedMaterial('/elsewhere/deep/b.vfx').texture).toBe('../../project/art/smoke.png');
});

it('asks where to save a new document, and makes its texture relative', async () => {
  const { host, files, setMaterial, savedMaterial } = await setUp(null);
  setMaterial('texture', '/project/art/fire.png');
  host.chooseSavePath.mockResolvedValue('/project/new.vfx');
  await files.save();
  expect(host.chooseSavePath).toHaveBeenCalledWith('Untitled.vfx');
  expect(savedMaterial('/project/new.vfx').texture).toBe('art/fire.png');
});

it('keeps the work, and the window, when the save before leaving fails', async () => {
  const { host, document, messages, files, setMaterial } = await setUp();
  setMaterial('intensity', 2);
  host.confirmUnsaved.mockResolvedValue('save');
  host.save.mockRejectedValue(new Error('the disk is full'));
  await files.close();
  await files.saveAndClose();
  expect([document.path, document.unsaved, messages.failure]).toEqual(['/project/a.vfx', true, 'the disk is full']);
  expect(host.close).not.toHaveBeenCalled();
});

it('keeps the work, and the window, when the choice of a path is cancelled', async () => {
  const { host, document, files, setMaterial } = await setUp(null);
  setMaterial('intensity', 2);
  host.confirmUnsaved.mockResolvedValue('save');
  host.chooseSavePath.mockResolvedValue(null);
  await files.close();
  await files.saveAndClose();
  expect(document.effect.systems[0].material.intensity).toBe(2);
  expect(host.close).not.toHaveBeenCalled();
});

it('counts an edit made during a slow save as unsaved', async () => {
  const { host, document, files, setMaterial } = await setUp();
  setMaterial('intensity', 2);
  host.save.mockImplementation(async () => (setMaterial('intensity', 3), 'second'));
  await files.save();
  expect(document.unsaved).toBe(true);
});

it('does not go back to the old text when the open file is handed over', async () => {
  const { document, files, setMaterial } = await setUp();
  setMaterial('intensity', 2);
  await files.receive({ path: '/project/a.vfx', text: textured, version: 'first' });
  expect(document.effect.systems[0].material.intensity).toBe(2);
});

it('refuses a bad file that is handed over without asking about unsaved work', async () => {
  const { host, document, messages, files, setMaterial } = await setUp();
  setMaterial('intensity', 2);
  await files.receive({ path: '/project/cut.vfx', text: textured.slice(0, 30), version: 'cut' });
  expect(messages.failure).toMatch(/^\/project\/cut\.vfx:1:\d+: /);
  expect(host.confirmUnsaved).not.toHaveBeenCalled();
  expect(document.path).toBe('/project/a.vfx');
});
