/** Walks the lists of material features and render modes, so that a forgotten part fails by name. */
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Emitter } from '../../../shaders/language/shader/emitter';
import { syntax as glsl } from '../../../modules/babylon/shaders/glsl';
import { syntax as wgsl } from '../../../modules/babylon/shaders/wgsl';
import { DrawShader } from '../../../modules/compiler/draw-shader';
import { type DrawStyle, particleStyle } from '../../../modules/compiler/draw-style';
import { spriteOutlines } from '../../../modules/compiler/cropping/sprite-outlines';
import { recipeOf } from '../../../modules/compiler/draw-recipe';
import { beamStyle } from '../../../modules/simulation/beams/beams';
import { segmentRecordOf } from '../../../modules/simulation/trails/trail-simulation';
import { sharedRecordOf } from '../../../modules/compiler/draw-record';
import { programFor } from '../../../modules/compiler/program';
import type { Field, Fields } from '../../../modules/fields/fields';
import type { System } from '../../../modules/format/effect';
import { filesInUse } from '../../../modules/format/asset-uses';
import type { Feature } from '../../../modules/stack/features/feature';
import { octagon, quad } from '../../../modules/stack/geometry';
import { features, featuresOf, leavesOf } from '../../../modules/stack/material-fields';
import type { RenderMode } from '../../../modules/stack/render-modes/render-mode';
import { drawsBeams, renderModeOf, renderModes } from '../../../modules/stack/render-modes/render-modes';
import { stack } from '../../../modules/stack/stack';
import { float } from '../../../shaders/language/scalars';
import { broadcast } from '../../../shaders/language/vectors';
import { casesOf } from '../../support/field-cases';
import { effectOf } from '../../support/simulation';
import { trailStyle } from '../../../modules/compiler/trail-style';
import { runtimeCode } from '../../../modules/runtime/needed-code';
import { loadAllCode } from '../../../modules/simulation/needed-code';

const allFeatures = Object.entries(features) as [string, Feature][];
const allModes = Object.entries(renderModes) as [string, RenderMode][];
beforeAll(() => loadAllCode(runtimeCode));

const pass = { destination: 'scene', isGamma: true, hasFog: true, hasLights: true, hasClipPlane: true } as const;
const model = { ...quad, uvs: new Float32Array(8), normals: new Float32Array(12), colors: new Float32Array(16) };
const assets = { model: () => ({ rest: model }) } as any;
const sheet = { numTilesX: 2, numTilesY: 2 };
const systemOf = (settings: object) => effectOf({ textureSheetAnimation: sheet, ...settings }).systems[0];

const kernelsOf = (system: System) => programFor({ system, linked: [], parameters: [] } as any);

function styleOf(settings: object) {
  const system = systemOf(settings);
  if (drawsBeams(system)) return beamStyle(kernelsOf(system), system);
  const geometry = renderModeOf(system).geometry(system.renderer, assets);
  return geometry && particleStyle(system, sharedRecordOf(kernelsOf(system), system), geometry);
}

const sprite = { width: 64, height: 64, hasAlpha: true };
const recipeFor = (style: DrawStyle) =>
  recipeOf(style, { sprite }, style.isCropped ? spriteOutlines(style, sprite) : undefined);
const shaderOf = (...styles: DrawStyle[]) => new DrawShader(styles.map(recipeFor), 4, true);
const programOf = (shader: DrawShader, syntax = wgsl) => new Emitter(syntax).program(shader.stages(pass));

/** All that an engine is told about a draw. */
function outcomeOf(settings: object) {
  const style = styleOf(settings)!;
  const { images, needs, geometry } = style;
  const shader = shaderOf(style);
  return JSON.stringify([programOf(shader), shader.rowOf(recipeFor(style)), images, needs, [...geometry.positions]]);
}

/** Alone, and in one draw with a plain billboard. */
function expectWhole(style: DrawStyle) {
  for (const [syntax, shader] of [
    [glsl, shaderOf(style)],
    [wgsl, shaderOf(style, styleOf({})!)],
  ] as const) {
    const { vertexSource, fragmentSource, attributes } = programOf(shader, syntax);
    expect(vertexSource + fragmentSource).not.toMatch(/undefined|NaN|Infinity/);
    const { uvs, normals, colors } = style.geometry;
    const given = ['position', uvs && 'uv', normals && 'normal', colors && 'color'];
    const ofRecords = attributes.filter((name) => !given.includes(name));
    expect(ofRecords.filter((name) => !(4 * Number(name.replace('record', '')) < shader.wordsRead))).toEqual([]);
    // WebGPU's vertex buffers: one for the geometry, and on the GPU back end one for each four words of the record.
    expect(1 + ofRecords.length).toBeLessThanOrEqual(8);
    expect([...shader.rowOf(recipeFor(style))!.floats].filter((value) => !Number.isFinite(value))).toEqual([]);
  }
}

const namesIn = (folder: string, others: string[] = []) =>
  readdirSync(folder)
    .map((file) => file.replace('.ts', '').replace(/-(.)/g, (_, letter) => letter.toUpperCase()))
    .filter((name) => !others.includes(name))
    .sort();

function otherValues(field: Field, value: any): unknown[] {
  if (field.kind === 'choice') return field.options.filter((option) => option !== value);
  if (field.kind === 'toggle') return [!value];
  if (field.kind === 'image') return ['other.png'];
  if (field.kind === 'flags') return [[]];
  const nudged = (number: number) => (field.kind === 'integer' ? number + 1 : number * 0.9 || 0.1);
  return [Array.isArray(value) ? value.map((part, i) => (i === 0 ? nudged(part) : part)) : nudged(value)];
}

const withValue = (values: any, [name, ...rest]: string[], value: unknown): object => ({
  ...values,
  [name]: rest.length > 0 ? withValue(values[name], rest, value) : value,
});

/** The fields that change nothing in any of the cases. */
function idleFields(fields: Fields, cases: object[]) {
  const full = cases.map((settings) => systemOf({ material: settings }).material);
  const matters = (path: string, field: Field) =>
    full.some((settings) => {
      const value = path.split('.').reduce((within: any, name) => within[name], settings);
      const before = outcomeOf({ material: settings });
      return otherValues(field, value).some(
        (other) => outcomeOf({ material: withValue(settings, path.split('.'), other) }) !== before,
      );
    });
  return leavesOf(fields, full[0]).flatMap(([path, field]) => (matters(path, field) ? [] : path));
}

/** What the walk over the fields does not reach: a curve, a colour, and tiling with no UV. */
const rareCases = [{ intensity: { min: 1, max: 2 } }, { ramp: { color: [1, 0, 0, 1] } }, { tiling: [2, 2] }];

describe('material features', () => {
  const cases = [...casesOf(stack.material.fields, 'image.png'), ...casesOf(stack.material.fields), ...rareCases];
  const casesWith = (name: string) =>
    cases.filter((material) => featuresOf(systemOf({ material }).material).some(([on]) => on === name));

  it('are all in the list, each with a formula of its name', () => {
    expect(Object.keys(features).sort()).toEqual(namesIn('modules/stack/features', ['feature']));
    expect(allFeatures.flatMap(([name, { formula }]) => (formula ? name : [])).sort()).toEqual(
      namesIn('shaders/particle/features'),
    );
  });

  describe.each(allFeatures)('%s', (name, { fields, formula, values, needs }) => {
    const leaves = leavesOf(fields, systemOf({}).material);

    it('has values for its formula', () => {
      expect(formula ?? needs).toBeDefined();
      expect(!!values).toBe(!!formula);
    });

    it('gives both languages, in every render mode and on trails', () => {
      const [material] = casesWith(name);
      expect(material, 'no value of its fields turns it on').toBeDefined();
      for (const [renderMode] of allModes) {
        const style = styleOf({ material, renderer: { renderMode } });
        if (style) expectWhole(style);
      }
      const system = systemOf({ material, trails: {} });
      expectWhole(trailStyle(system, segmentRecordOf(kernelsOf(system))));
    });

    it('hands each of its fields to the draw', () => {
      expect(idleFields(fields, casesWith(name))).toEqual([]);
    });

    it.each(leaves.flatMap(([path, { kind }]) => (kind === 'image' ? path : [])))('loads and reads %s', (path) => {
      const material = withValue(casesWith(name)[0], path.split('.'), 'own.png');
      expect(filesInUse(effectOf({ material }))).toContain('own.png');
      const reads = (style: DrawStyle) => programOf(shaderOf(style)).fragmentSource.split('image0Sampler,').length;
      const others = withValue(material, path.split('.'), '');
      expect(reads(styleOf({ material })!)).toBeGreaterThan(
        path === 'texture' ? 1 : reads(styleOf({ material: others })!),
      );
    });
  });
});

describe('render modes', () => {
  it('are all in the list', () => {
    const shared = ['quadMode', 'renderMode', 'renderModes', 'sharedFields'];
    expect(Object.keys(renderModes).sort()).toEqual(namesIn('modules/stack/render-modes', shared));
  });

  it('are told apart by name nowhere else', () => {
    const sources = ['main', 'modules', 'renderer'].flatMap((folder) =>
      readdirSync(folder, { recursive: true }).flatMap((file) =>
        `${file}`.endsWith('.ts') ? `${folder}/${file}` : [],
      ),
    );
    const comparison = /renderMode [!=]==|(includes\(|switch \()[\w.]*renderMode\)/;
    expect(sources.filter((path) => comparison.test(readFileSync(path, 'utf8')))).toEqual([]);
  });

  describe.each(allModes.filter(([name]) => name !== 'none'))('%s', (renderMode, mode) => {
    it('gives both languages, with every part of a record', () => {
      const material = { lit: true, dissolve: { amount: 0.5 } };
      for (const alignment of stack.renderer.fields.alignment.options)
        expectWhole(styleOf({ renderer: { renderMode, alignment }, material })!);
    });

    it('has an extent that holds its geometry, and grows with the pivot that it uses', () => {
      const extent = (pivot: number[]) => mode.extent(systemOf({ renderer: { renderMode, pivot } }).renderer).size;
      const { isCropped, geometry } = styleOf({ renderer: { renderMode } })!;
      const { positions } = isCropped ? octagon : geometry;
      // The octagon's Z is only a mark.
      const radii = [...Array(positions.length / 3).keys()].map((i) =>
        Math.hypot(...positions.subarray(3 * i, 3 * i + (mode.isQuad ? 2 : 3))),
      );
      expect(extent([0, 0, 0]) + 1e-6).toBeGreaterThan(Math.max(...radii));
      expect(extent([0, 2, 0]) > extent([0, 0, 0]) + 1.99).toBe(mode.uses.includes('pivot'));
    });

    it('says so if its record follows the motion', () => {
      let readsHeading = false;
      const program = programFor({ system: systemOf({ renderer: { renderMode } }), linked: [], parameters: [] } as any);
      const inputs = program.stack.inputsOf('renderer', program.layout.load(), {
        life: float(0),
        loopPhase: float(0),
      })!;
      const any = broadcast(1);
      mode.record(inputs, {
        size: any,
        rotation: any,
        velocity: any,
        get heading() {
          readsHeading = true;
          return any;
        },
      });
      expect(!!mode.followsMotion).toBe(readsHeading);
    });
  });
});
