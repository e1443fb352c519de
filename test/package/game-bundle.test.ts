import { beforeAll, expect, it } from 'vitest';
import { stackEntries } from '../../modules/stack/stack';
import { bundleForGame } from '../support/game-bundle';

let bundle: Awaited<ReturnType<typeof bundleForGame>>;
beforeAll(async () => void (bundle = await bundleForGame()));

it('gives a game no Electron, Lit, Dawn, editor, importer or exporter code', () => {
  const { packages, sources } = bundle.whole;
  expect(packages).toEqual([
    '@jsquash/webp',
    'dequal',
    'earcut',
    'fast-png',
    'fflate',
    'image-meta',
    'iobuffer',
    'jpeg-js',
    'pathe',
  ]);
  expect(sources).toContain('modules/stack/noise.ts');
  expect(
    sources.filter(
      (path) =>
        !/^(modules\/(?!authoring\/)|shaders\/(?!passes\/stage\/)|\\0|.*\.wasm\?|.*\/meshopt_decoder)/.test(path),
    ),
  ).toEqual([]);
});

it('is under 100 KB gzipped at first', () => {
  expect(bundle.first.gzippedBytes).toBeLessThan(100_000);
});

it('leaves the GPU back end, decoders, model loaders, passes and the dissolve until an effect needs them', () => {
  expect(bundle.first.packages).toEqual([]);
  const lazy = [
    'modules/simulation/gpu/gpu-executor',
    'shaders/language/wgsl/emit-wgsl',
    'modules/babylon/models/load-model',
    'modules/simulation/trails/trail-simulation',
    'modules/stack/behaviors/colliders',
    'modules/stack/shape/mesh',
    'modules/compiler/sub-emitter-link',
    'modules/format/json-text',
    'modules/runtime/prefab/read-image',
    'modules/runtime/instance/instance-meshes',
    'modules/assets/images/decode-image',
    'modules/assets/images/other-headers',
    'modules/simulation/dissolve/mesh-simulation',
    'modules/babylon/dissolve/dissolve-materials',
    'shaders/passes/upsample',
    'shaders/passes/splats',
    'shaders/particle/dissolve/noise',
  ];
  for (const path of lazy) {
    expect(bundle.whole.sources).toContain(`${path}.ts`);
    expect(bundle.first.sources).not.toContain(`${path}.ts`);
  }
});

it("leaves out the inspector's help, and keeps the error messages", () => {
  const { code } = bundle.whole;
  const shown = stackEntries.flatMap(([, { help, notes = [] }]) => [help, ...notes]);
  expect(shown.filter((text) => code.includes(text))).toEqual([]);
  expect(code).toContain('unknown field.');
});
