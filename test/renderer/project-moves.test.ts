import * as fs from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { parseEffect } from '../../modules/format/read';
import { referencedFiles, resolveReference } from '../../modules/format/references';
import { Project } from '../../renderer/project/project';
import { effectText, folderWith, whitePng } from '../support/effect-files';
import { editorOnDisk } from './editor-on-disk';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
afterEach(() => void vi.mocked(fs.renameSync).mockReset());

const effectWith = (...systems: object[]) => JSON.stringify({ format: 'kunai-vfx', version: 1, systems });
const library = {
  'fx/art/dot.png': 'dot',
  'fx/art/rock.glb': 'rock',
  'fx/hits/spark.vfx': effectText('Spark', '../art/dot.png'),
  'fx/hits/own.png': 'own',
  'fx/boom.vfx': effectWith(
    { name: 'A', material: { texture: 'art/dot.png' }, trailMaterial: { enabled: false, texture: 'hits/own.png' } },
    { name: 'B', renderer: { renderMode: 'mesh', model: './art/rock.glb' } },
    { name: 'C', nested: { file: 'hits/spark.vfx' } },
  ),
  'fx/plain.vfx': effectText('Plain', ''),
};

async function start(more: Record<string, string | Uint8Array> = {}) {
  const editor = editorOnDisk(folderWith({ ...library, ...more }));
  const { at, host, files, messages, read } = editor;
  const project = new Project(host as any, files, messages);
  editor.choose('fx');
  await project.open(host.chooseFolder(undefined));
  const filesOnDisk = () =>
    fs
      .readdirSync(at('fx'), { recursive: true, withFileTypes: true })
      .map((entry) => [relative(at('fx'), join(entry.parentPath, entry.name)).replaceAll('\\', '/'), entry] as const);
  return {
    ...editor,
    project,
    referencesOf: (name: string) => referencedFiles(parseEffect(read(`fx/${name}`), name)),
    disk: () => Object.fromEntries(filesOnDisk().map(([name, entry]) => [name, entry.isFile() && read(`fx/${name}`)])),
    notice: () => [...messages.offers.values()].map(({ text }) => text).join(' '),
  };
}

describe('references on disk', () => {
  it('follow a texture, a model and a nested effect, and the moved effect keeps its own', async () => {
    const { project, referencesOf, notice } = await start();
    await project.move('art/dot.png', 'art/glow.png');
    expect(notice()).toBe('Renamed dot.png to glow.png, and mended 2 effects.');
    await project.move('art/rock.glb', 'models/stone.glb');
    await project.move('hits/spark.vfx', 'spark.vfx');
    expect(referencesOf('boom.vfx').sort()).toEqual(['art/glow.png', 'hits/own.png', 'models/stone.glb', 'spark.vfx']);
    expect(referencesOf('spark.vfx')).toEqual(['art/glow.png']);
  });

  it('lead to the same content after any run of moves, and leave nothing behind', async () => {
    const step = fc.tuple(
      fc.nat(),
      fc.constantFrom('', 'art/', 'hits/', 'a/b/', 'ไฟ #1/'),
      fc.constantFrom('x', 'Y z'),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 4 }), async (steps) => {
      const { at, project, disk } = await start();
      const contentOf = (path: string): unknown => {
        const text = fs.readFileSync(path, 'utf8');
        if (!path.endsWith('.vfx')) return text;
        return referencedFiles(parseEffect(text, path)).map((each) => contentOf(resolveReference(path, each)));
      };
      const contents = () =>
        Object.entries(disk()).flatMap(([name, text]) => (text ? JSON.stringify(contentOf(at(`fx/${name}`))) : []));
      const before = contents().sort();
      for (const [pick, folder, stem] of steps) {
        const names = [...project.contents!.files.map(({ name }) => name), ...project.contents!.folders];
        const from = names[pick % names.length];
        await project.move(from, folder + stem + (/\.\w+$/.exec(from)?.[0] ?? ''));
        expect(contents().sort()).toEqual(before);
      }
    });
    await fc.assert(property, { numRuns: 8 });
  });

  it("change alone, so a file keeps its author's layout and its other texts", async () => {
    const laidOut = effectText('Mine', 'art/dot.png').replaceAll(',', ',\r\n\t');
    const namesake = effectWith({ name: 'art/dot.png', material: { texture: 'art/dot.png' } });
    const { project, read } = await start({
      'fx/mine.vfx': laidOut,
      'fx/namesake.vfx': namesake,
      'fx/art/dot.png.meta': 'id',
    });
    await project.move('art/dot.png', 'art/Dot.png');
    expect([read('fx/mine.vfx'), read('fx/art/Dot.png.meta')]).toEqual([laidOut.replace('dot.png', 'Dot.png'), 'id']);
    expect(JSON.parse(read('fx/namesake.vfx')).systems).toMatchObject([
      { name: 'art/dot.png', material: { texture: 'art/Dot.png' } },
    ]);
  });

  it('are put back by Take back', async () => {
    const { project, messages, disk } = await start();
    const before = disk();
    await project.move('hits', 'impacts');
    [...messages.offers.values()][0].choices['Take back']();
    await expect.poll(disk).toEqual(before);
  });
});

describe('open tabs', () => {
  it('follow with their history and unsaved work, and are not told that another program was there', async () => {
    const { at, project, files, document, host, autosaver, open, set, names, material, notice, read } = await start();
    await open('fx/hits/spark.vfx');
    set('texture', at('fx/hits/own.png'));
    await open('fx/boom.vfx');
    await project.move('art', 'images');
    await project.move('hits/spark.vfx', 'flash.vfx');
    expect([names(), material().texture]).toEqual([['flash.vfx*', 'boom.vfx'], at('fx/images/dot.png')]);
    for (const tab of files.tabs.all.toReversed()) {
      await files.show(tab);
      await files.checkDisk();
      expect(notice()).not.toContain('another program');
    }
    expect(await autosaver.update()).toBe(true);
    document.undo();
    expect([material().texture, document.unsaved]).toEqual([at('fx/images/dot.png'), false]);
    expect(Buffer.from(await host.readAsset(material().texture)).toString()).toBe('dot');
    document.redo();
    await files.save();
    expect([host.confirmOverwrite.mock.calls, read('fx/flash.vfx').includes('"hits/own.png"')]).toEqual([[], true]);
    expect(await host.recentFiles()).toEqual([at('fx/flash.vfx'), at('fx/boom.vfx')]);
  });

  it('need saving if their file lies outside the folder, which is not touched', async () => {
    const text = effectText('Far', 'fx/art/dot.png');
    const { at, project, open, names, material, read } = await start({ 'far.vfx': text });
    await open('far.vfx');
    await project.move('art/dot.png', 'dot.png');
    expect([names(), material().texture, read('far.vfx')]).toEqual([['far.vfx*'], at('fx/dot.png'), text]);
  });

  it("still ask about another program's change", async () => {
    const { at, project, files, open, notice } = await start();
    await open('fx/hits/spark.vfx');
    fs.writeFileSync(at('fx/hits/spark.vfx'), effectText('Theirs', '../art/dot.png'));
    await project.move('art/dot.png', 'dot.png');
    await files.checkDisk();
    expect(notice()).toContain('spark.vfx was changed by another program');
  });
});

describe('a move that cannot be made', () => {
  const troubles = {
    'fx/cut.vfx': effectText('Cut', 'art/cut.png').slice(0, -3),
    'fx/art/cut.png': whitePng,
    'fx/tree/tree.gltf': JSON.stringify({ images: [{ uri: 'bark.png' }] }),
    'fx/tree/bark.png': whitePng,
  };

  it('names its cause, and changes nothing', async () => {
    const { project, messages, disk } = await start(troubles);
    const before = disk();
    for (const [from, to, cause] of [
      ['boom.vfx', 'plain.vfx', 'boom.vfx was not renamed. “plain.vfx” already exists.'],
      ['boom.vfx', 'Plain.vfx', '“plain.vfx” exists, and Windows and macOS do not tell the two apart'],
      ['boom.vfx', 'Hits/boom.vfx', '“hits” exists'],
      ['boom.vfx', 'plain.vfx/boom.vfx', 'is not a folder'],
      ['boom.vfx', '../boom.vfx', 'outside the open folder'],
      ['boom.vfx', 'a:b.vfx', 'A name cannot hold :'],
      ['boom.vfx', 'aux.vfx', 'Windows does not allow'],
      ['boom.vfx', 'node_modules/boom.vfx', 'would be hidden'],
      ['art/dot.png', 'art/dot.jpg', 'has to end in .png'],
      ['hits', 'hits/deeper', 'inside itself'],
      ['../profile', 'profile', 'no longer there'],
      ['art/cut.png', 'art/whole.png', 'cut.vfx is damaged'],
      ['cut.vfx', 'hits/cut.vfx', 'cut.vfx is damaged'],
      ['tree/bark.png', 'art/bark.png', 'The model tree.gltf needs bark.png'],
    ]) {
      expect([await project.move(from, to), messages.failure]).toEqual([false, expect.stringContaining(cause)]);
    }
    expect(disk()).toEqual(before);
  });

  it('is not held up by a damaged effect or a model that it does not concern', async () => {
    const { project, notice } = await start(troubles);
    expect([await project.move('tree', 'art/oak'), await project.move('cut.vfx', 'broken.vfx')]).toEqual([true, true]);
    await project.move('art/dot.png', 'dot.png');
    expect(notice()).toContain('broken.vfx is damaged');
  });

  it.each([1, 2, 3])('puts everything back when the disk refuses step %i', async (step) => {
    const { at, project, messages, disk, open, material } = await start();
    await open('fx/boom.vfx');
    const before = disk();
    const { renameSync } = await vi.importActual<typeof fs>('node:fs');
    let steps = 0;
    vi.mocked(fs.renameSync).mockImplementation((...paths) => {
      if (++steps === step) throw Object.assign(new Error(), { code: 'EBUSY' });
      renameSync(...paths);
    });
    await project.move('hits', 'deep/down/hits');
    expect([messages.failure, disk()]).toEqual([expect.stringContaining('another program is using it'), before]);
    expect(material().texture).toBe(at('fx/art/dot.png'));
  });

  it('does not go through a link (POSIX)', async () => {
    const { at, project, messages } = await start({ 'outside/kept.txt': '' });
    fs.symlinkSync(at('outside'), at('fx/link'));
    await project.move('plain.vfx', 'link/plain.vfx');
    expect([messages.failure, fs.readdirSync(at('outside'))]).toEqual([
      expect.stringContaining('is a link'),
      ['kept.txt'],
    ]);
  });
});
