import { NodeParticleSystemSet } from '@babylonjs/core/Particles/Node/nodeParticleSystemSet.js';
import fc from 'fast-check';
import { gzipSync, strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { FileAccess } from '../../../main/workspace/files/file-access';
import { readEffect } from '../../../main/workspace/files/read-effect';
import { importKindOf, readImport } from '../../../main/workspace/import/read-import';
import { importableJsonOf } from '../../../modules/authoring/recognize/recognize';
import { EffectError } from '../../../modules/base/effect-error';
import { effectText, folderWith } from '../../support/effect-files';

const chunk = (name: string, length: number) =>
  Buffer.concat([Buffer.from(name), Buffer.of(length, 0, 0, 0), Buffer.alloc(length, 0xfe)]);
const efkefc = Buffer.concat([Buffer.from('EFKE\0\0\0\0'), chunk('INFO', 12), chunk('EDIT', 30), chunk('BIN_', 40)]);
const efkproj =
  '\uFEFF<?xml version="1.0" encoding="utf-8"?>\r\n<EffekseerProject>\r\n  <Root />\r\n</EffekseerProject>\r\n';
const efkpkg = zipSync({ 'AB-01': efkefc, 'metafile.json': strToU8('{"files":{}}') });
const graph = JSON.stringify(NodeParticleSystemSet.CreateDefault('graph').serialize());
const system = JSON.stringify({ name: 'Sparks', capacity: 10, emitRate: 5, minLifeTime: 1 });
const snippet = (name: string, text: string) =>
  JSON.stringify({ id: 'A', jsonPayload: JSON.stringify({ [name]: text }) });

const foreign: [name: string, content: string | Uint8Array, message: string][] = [
  ['a.efkefc', efkefc, 'this is an Effekseer effect. Kunai cannot convert it'],
  ['a.efk', Buffer.concat([Buffer.from('SKFE'), Buffer.alloc(60, 0xfe)]), 'this is an exported Effekseer effect'],
  ['a.efkproj', efkproj, 'this is an Effekseer project'],
  ['a.efkpkg', efkpkg, 'this is an Effekseer package'],
  ['cut.efkefc', efkefc.subarray(0, -5), 'it starts as an Effekseer effect, but it is damaged or cut short'],
  ['cut.efkproj', efkproj.slice(0, -12), 'it starts as an Effekseer project, but it is damaged or cut short'],
  ['graph.json', graph, "this is a graph of Babylon's Node Particle Editor"],
  ['snippet.json', snippet('nodeParticle', graph), "this is a graph of Babylon's Node Particle Editor"],
  [
    'cut-graph.json',
    graph.slice(0, -2),
    "it starts as a graph of Babylon's Node Particle Editor, but it is damaged: at 1:",
  ],
  ['cut-system.json', system.slice(0, -3), 'it starts as a particle system of Babylon.js, but it is damaged'],
];
const refused: typeof foreign = [
  ['cut.efkpkg', efkpkg.subarray(0, -30), 'it is named as a file of Effekseer, but it is damaged'],
  ['noise.efk', 'lorem ipsum', 'it is named as a file of Effekseer, but it is damaged'],
  ['empty.json', ' \n', 'the file is empty'],
  ['other.json', '{"dependencies": {}}', 'it is JSON, but of no particles'],
  ['notes.txt', 'hello', 'it is not a known kind of file'],
  [
    'comment.json',
    `// Mine\n${system}`,
    'it starts as a particle system of Babylon.js, but it is damaged: at 1:1, not valid JSON: it allows no comments',
  ],
  ['wide.json', Buffer.from(`\uFEFF${system}`, 'utf16le'), 'it is not UTF-8 text'],
  ['own.json', effectText('Own', ''), 'this is a Kunai effect already'],
];
const at = folderWith({
  ...Object.fromEntries([...foreign, ...refused].map(([name, content]) => [name, content])),
  ...Object.fromEntries(foreign.map(([name, content]) => [`${name}.vfx`, content])),
  'system.prefab': system,
  'system.vfx': system,
  'wrapped.txt': snippet('particleSystem', system),
  'scene.txt': '%YAML 1.1\n--- !u!29 &1\nOcclusionCullingSettings:\n',
  'prefab.json': '%YAML 1.1\n--- !u!1 &1\nGameObject:\n',
  'package.bin': gzipSync(strToU8('')),
  'damaged.vfx': effectText('Own', '').slice(0, -3),
});

it.each([...foreign, ...refused])('an import of %s says what it is', async (name, _, message) => {
  await expect(readImport(at(name))).rejects.toThrow(`${at(name)}: ${message}`);
});

describe.each([
  ['a command', readEffect],
  ['the editor', (path: string) => new FileAccess(async () => '').open(path)],
])('%s', (_, open: (path: string) => Promise<unknown>) => {
  it("says what another program's file is, though it is named as an effect", async () => {
    for (const [name, , message] of foreign) await expect(open(at(`${name}.vfx`))).rejects.toThrow(message);
    await expect(open(at('system.vfx'))).rejects.toThrow('this is a particle system of Babylon.js. Import it first.');
    await expect(open(at('damaged.vfx'))).rejects.toThrow(/damaged\.vfx:1:\d+: the file ends too soon/);
  });
});

it('goes by content, whatever the name', async () => {
  const kinds = await Promise.all(['scene.txt', 'prefab.json', 'package.bin'].map((name) => importKindOf(at(name))));
  expect(kinds).toEqual(['unityScene', 'unityPrefab', 'unityPackage']);
  for (const name of ['system.prefab', 'wrapped.txt'])
    expect((await readImport(at(name))).effect.systems[0].name).toBe('Sparks');
});

it('gives a kind or an error of its own, wherever a file is cut or changed', () => {
  const files = [...foreign.map(([, content]) => content), system].map((content) => Buffer.from(content));
  fc.assert(
    fc.property(fc.constantFrom(...files), fc.nat(), fc.nat(), fc.nat(255), (file, cut, place, byte) => {
      const bytes = Uint8Array.from(file.subarray(0, 1 + (cut % (2 * file.length))));
      bytes[place % bytes.length] = byte;
      try {
        expect(importableJsonOf(bytes, 'file').kind).toBe('babylon');
      } catch (error) {
        expect(error).toBeInstanceOf(EffectError);
      }
    }),
    { numRuns: 300 },
  );
});
