import { beforeAll, describe, expect, it } from 'vitest';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { syntax } from '../../../modules/babylon/shaders/wgsl';
import { recipeOf } from '../../../modules/compiler/draw-recipe';
import { sharedRecordOf } from '../../../modules/compiler/draw-record';
import { DrawShader } from '../../../modules/compiler/draw-shader';
import { particleStyle } from '../../../modules/compiler/draw-style';
import { programFor } from '../../../modules/compiler/program';
import { trailStyle } from '../../../modules/compiler/trail-style';
import { runtimeCode } from '../../../modules/runtime/needed-code';
import { beamStyle } from '../../../modules/simulation/beams/beams';
import { loadAllCode } from '../../../modules/simulation/needed-code';
import { segmentRecordOf } from '../../../modules/simulation/trails/trail-simulation';
import { quad } from '../../../modules/stack/geometry';
import { drawsBeams, renderModeOf, renderModes } from '../../../modules/stack/render-modes/render-modes';
import { stack } from '../../../modules/stack/stack';
import { fakeScene } from '../../support/fake-engine';
import { square } from '../../support/pictures';
import { effectOf } from '../../support/simulation';

beforeAll(() => loadAllCode(runtimeCode));

const any = { min: 0, max: 1 };
const uv = { offsetX: any, offsetY: any, scaleX: any, scaleY: any, rotation: any };
const image = { texture: 'builtin:dot' };
const twelve = { uv, mask: { ...image, uv }, intensity: any, dissolve: { amount: any, noiseTexture: image.texture } };

describe('the numbers that differ between particles', () => {
  it('are refused past twelve, in a file and in a write, which changes nothing', async () => {
    const message =
      /material: 13 numbers differ between particles; the limit is 12\. They are intensity, flow\.strength/;
    const flow = { ...image, strength: any };
    expect(() => effectOf({ material: { ...twelve, flow } })).toThrow(message);
    const [{ material }] = (await fakeScene().load({ material: { ...twelve, flow: image } })).spawn().systems;
    expect(() => (material.flow = flow)).toThrow(message);
    expect(material.flow.strength).toBe(0.1);
  });

  it('do not count where their layer is off', () => {
    expect(effectOf({ material: { ...twelve, flow: { uv } } }).systems[0].material.flow.uv).toEqual(uv);
  });

  it('take no room in the record while they are constants', () => {
    const wordsOf = (material: object) => {
      const [system] = effectOf({ material }).systems;
      return sharedRecordOf(kernelsOf(system), system).words;
    };
    const constants = { uv: { offsetX: 0.5 }, intensity: 3, flow: image, rim: { color: [2, 1, 0, 1] } };
    expect([{}, constants, twelve].map(wordsOf)).toEqual([8, 8, 16]);
  });
});

const kernelsOf = (system: object) => programFor({ system, linked: [], parameters: [] } as any);

it('keeps within the varyings and vertex buffers of any device, with every layer in every mode', () => {
  const material = {
    ...{ ...twelve, lit: true, cull: 'back', flow: image, detail: image, flipbookBlending: true },
    ...{ ramp: { color: [1, 0, 0, 1] }, rim: { alpha: 1 }, contact: { width: 1 } },
  };
  const model = { ...quad, uvs: new Float32Array(8), normals: new Float32Array(12), colors: new Float32Array(16) };
  const common = { material, textureSheetAnimation: {}, main: { startRotation3D: true } };
  const styles = Object.keys(renderModes).flatMap((renderMode) => {
    const [system] = effectOf({ ...common, renderer: { renderMode, alignment: 'velocity' } }).systems;
    if (drawsBeams(system)) return beamStyle(kernelsOf(system), system);
    const geometry = renderModeOf(system).geometry(system.renderer, { model: () => ({ rest: model }) } as any);
    return geometry ? particleStyle(system, sharedRecordOf(kernelsOf(system), system), geometry) : [];
  });
  for (const mode of stack.trails.fields.mode.options) {
    const [system] = effectOf({ ...common, trails: { mode } }).systems;
    styles.push(trailStyle(system, segmentRecordOf(kernelsOf(system))));
  }
  const pass = { destination: 'scene', hasFog: true, hasLights: true, isMultiview: true } as any;
  for (const geometry of new Set(styles.map((style) => style.geometry))) {
    const alike = styles.filter((style) => style.geometry === geometry);
    const recipes = alike.map((style) => recipeOf(style, { sprite: { width: 64, height: 64, hasAlpha: true } }));
    const { fragmentSource, attributes } = new Emitter(syntax).program(new DrawShader(recipes, 8, true).stages(pass));
    expect(fragmentSource.match(/varying /g)!.length).toBeLessThanOrEqual(15);
    expect(attributes.filter((name) => name.startsWith('record')).length).toBeLessThanOrEqual(7);
  }
});

it('draws layered materials, plain ones and trails in one call, however each wraps an image', async () => {
  const materials = [
    {},
    twelve,
    { blend: 'additive', mask: { ...image, wrap: 'clamp' }, cull: 'back' },
    { mask: { ...image, scroll: [1, 0] }, ramp: { color: [1, 0, 0, 1] } },
    { flow: { ...image, wrap: 'mirror', layers: ['detail'] }, detail: image, rim: { alpha: any } },
  ];
  const systems = materials.map((material, i) =>
    square({ name: `${i}`, trails: {}, material: { ...material, uv: {} } }),
  );
  const { load, frame } = fakeScene();
  await (await load(systems)).spawn().whenReady();
  expect(frame(3)[0]).toHaveLength(1);
});
