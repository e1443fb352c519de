import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { folderWith, whitePng } from '../../support/effect-files';
import { cliScript, isPosix } from '../../support/environment';
import { packageOf } from '../../support/unity-package';
import { asset, builtin, external, gameObject, header, material, sceneHeader } from '../../support/unity-project';

const sparks = (paint: number) =>
  header +
  gameObject(10, 'Sparks', { system: ['useUnscaledTime: 1'], renderer: [`m_Materials: [${external(paint)}]`] });
const glow = {
  ...asset('Assets/glow.mat', 1, material(builtin(200), { texture: external(2) })),
  ...asset('Assets/glow.png', 2, whitePng),
  ...asset('Assets/Fire.prefab', 5, sparks(1)),
};
const at = folderWith({
  'one.unitypackage': packageOf(glow),
  'many.unitypackage': packageOf({
    ...glow,
    ...asset('Assets/Ice.prefab', 6, sparks(1)),
    ...asset('Assets/Torn.prefab', 7, header + gameObject(10, 'Torn', { system: ['lengthInSec: x'] })),
  }),
  'game/Assets/level.unity': sparks(1).replace(header, sceneHeader),
  'game/Assets/fx/sparks.prefab': sparks(1),
  'game/Assets/fx/far.prefab': sparks(3),
  ...asset('game/Assets/art/glow.mat', 1, material(builtin(200), { texture: external(2) })),
  ...asset('game/Packages/kit/glow.png', 2, whitePng),
  'game/Assets/fx/spikes.prefab':
    header + gameObject(10, 'Spikes', { system: [], renderer: ['m_RenderMode: 4', `m_Mesh: ${external(4)}`] }),
  ...asset('game/Assets/art/spike.obj', 4, 'v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 2 0 1 0 0\nf 1 2 3\n'),
  ...asset('elsewhere/far.mat', 3, material(builtin(200))),
});

const kunai = (command: string) =>
  spawnSync(process.execPath, [cliScript, ...command.split(' ')], { cwd: at(), encoding: 'utf8' });
const importTo = (out: string, more = '') => kunai(`import game/Assets/fx/sparks.prefab --out ${out}${more}`);

it('imports, exports and imports again, with a report each time', () => {
  const { status, stdout } = importTo('out/a.vfx');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/Imported 1 system into out.a.vfx.\nLeft out:\n {2}Sparks: Main: unscaled time/),
  ]);
  expect(readFileSync(at('out/a-files/glow.png'))).toEqual(whitePng);
  expect(kunai('export out/a.vfx --to unity --out pack').stdout).toContain('Nothing was approximated or left out.');
  expect(JSON.parse(kunai('import pack/a.prefab --out back/a.vfx --json').stdout)).toEqual({
    systems: 1,
    files: ['a-files/glow.png', 'a.vfx'],
    notes: [],
  });
  expect(readFileSync(at('back/a.vfx'), 'utf8')).toBe(readFileSync(at('out/a.vfx'), 'utf8').replace('"sparks"', '"a"'));
});

it('imports and exports under one name in one folder, and neither changes the files of the other', () => {
  const textOf = (path: string) => readFileSync(at(`both/${path}`), 'utf8');
  const exportIt = (more = '') => kunai(`export both/spikes.vfx --to unity --out both/spikes.prefab${more}`);
  kunai('import game/Assets/fx/spikes.prefab --out both/spikes.vfx');
  const imported = textOf('spikes-files/spike.obj');
  expect(exportIt()).toMatchObject({ status: 0 });
  const exported = () => ['spikes.prefab', 'spikes-files/spike 2.obj', 'spikes-files/spike 2.obj.meta'].map(textOf);
  const first = exported();
  expect(exportIt(' --force').status).toBe(0);
  expect(kunai('import both/spikes.prefab --out both/spikes.vfx --force').status).toBe(0);
  expect(textOf('spikes.vfx')).toContain('spikes-files-2/');
  expect([textOf('spikes-files/spike.obj'), exported()]).toEqual([imported, first]);
});

it('writes nothing where it would overwrite, unless forced', () => {
  writeFileSync(at('mine.vfx'), 'mine');
  expect(importTo('mine.vfx')).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect([readFileSync(at('mine.vfx'), 'utf8'), existsSync(at('mine-files'))]).toEqual(['mine', false]);
  expect(importTo('mine.vfx', ' --force').status).toBe(0);
  writeFileSync(at('mine.prefab'), 'mine');
  expect(kunai('export mine.vfx --to unity --out mine.prefab').status).toBe(2);
  expect(readFileSync(at('mine.prefab'), 'utf8')).toBe('mine');
});

it.runIf(isPosix)('follows no link out of the project or the output folder (POSIX)', () => {
  symlinkSync(at('elsewhere'), at('game/Assets/linked'));
  symlinkSync(at('elsewhere/far.mat'), at('game/Assets/far.mat'));
  writeFileSync(at('game/Assets/far.mat.meta'), readFileSync(at('elsewhere/far.mat.meta')));
  expect(kunai('import game/Assets/fx/far.prefab --out far.vfx').stdout).toContain(
    'Assets/far.mat: it links to a file outside the project',
  );

  mkdirSync(at('private'));
  symlinkSync(at('private'), at('linked-files'));
  expect(importTo('linked.vfx', ' --force')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is a link to another folder'),
  });
  expect(readdirSync(at('private'))).toEqual([]);
});

it('asks nothing of a package or a scene with one effect', () => {
  for (const [file, out] of [
    ['one.unitypackage', 'packed'],
    ['game/Assets/level.unity', 'staged'],
  ]) {
    expect(kunai(`import ${file} --out ${out}.vfx`).stdout).toContain('Imported 1 system');
    expect(readFileSync(at(`${out}-files/glow.png`))).toEqual(whitePng);
  }
});

it('lists the effects of a package, and takes those that are picked, with their textures once', () => {
  const many = (options: string) => kunai(`import many.unitypackage ${options}`);
  expect(many('--out fx')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /holds 3 effects:\n {2}Fire {2}1 system {2}Assets.Fire.prefab\n[^]*--effect NAME.*--all/,
    ),
  });
  expect(many('--all --out all.vfx').stderr).toContain('--out needs a folder for 3 effects');
  expect(many('--effect Mud --out fx').stderr).toContain('There is no effect named "Mud"');
  expect(existsSync(at('fx'))).toBe(false);

  expect(many('--effect ice --effect Assets/Fire.prefab --out fx').status).toBe(0);
  expect(readdirSync(at('fx'), { recursive: true })).toHaveLength(4);
  for (const name of ['Fire', 'Ice'])
    expect(readFileSync(at(`fx/${name}.vfx`), 'utf8')).toContain('many-files/glow.png');

  const { status, stdout } = many('--all --out fx');
  expect(status).toBe(1);
  expect(stdout).toMatch(/Torn: It was not imported: .*lengthInSec[^]*Imported 2 of 3 effects and 1 shared file/);
});
