import { expect, it } from 'vitest';
import { assetUses, filesInUse } from '../../../modules/format/asset-uses';
import { effectFromJson } from '../../../modules/format/read';

const effectOf = (system: object, meshes: object[] = []) =>
  effectFromJson({ format: 'kunai-vfx', version: 1, systems: [{ name: 'S', ...system }], meshes });
const unseen = { renderMode: 'none' };
const burning = { amount: 0.5, noiseTexture: 'a.png' };

it.each([
  ['a sprite', { material: { texture: 'a.png' } }],
  ['the sprite of a system that is not active', { active: false, material: { texture: 'a.png' } }],
  ['the noise of a dissolve', { material: { dissolve: burning } }],
  ['a normal map', { material: { blend: 'distortion', distortionTexture: 'a.png' } }],
  ["a trail's texture", { trails: {}, trailMaterial: { texture: 'a.png' } }],
  ['noise that only trails show', { renderer: unseen, trails: {}, material: { dissolve: burning } }],
  ["a shape's texture", { shape: { useTexture: true, texture: 'a.png' } }],
])('uses %s', (_, system) => expect(filesInUse(effectOf(system))).toEqual(['a.png']));

it.each([
  ['a module that is off', { shape: { enabled: false, useTexture: true, texture: 'a.png' } }],
  ['a field that does not apply', { renderer: { model: 'a.obj' }, material: { distortionTexture: 'a.png' } }],
  ['a dissolve that is off', { material: { dissolve: { noiseTexture: 'a.png' } } }],
  ['the material of trails that are off', { trailMaterial: { texture: 'a.png' } }],
  ['a sprite that is never drawn', { renderer: unseen, trails: {}, material: { texture: 'a.png' } }],
  ['a built-in texture', { material: { texture: 'builtin:ring' } }],
])('uses no file for %s', (_, system) => expect(filesInUse(effectOf(system))).toEqual([]));

it('names the owner and the field of each use', () => {
  const effect = effectOf({ material: { dissolve: burning } }, [{ name: 'M', model: 'm.glb' }]);
  expect(assetUses(effect).map(({ owner, field, reference }) => [owner, field, reference])).toEqual([
    ['S', 'material.dissolve.noiseTexture', 'a.png'],
    ['M', 'model', 'm.glb'],
  ]);
});
