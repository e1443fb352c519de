/** Materials of custom shaders, on a system with Custom Data. */
import { PNG } from 'pngjs';
import { asset, external, type Files, header, document, importSystem, painted } from './unity-project';

export interface CustomMaterial {
  name?: string;
  keywords?: string;
  /** A PNG, and perhaps its import settings and its slot's `m_Scale` and `m_Offset`. */
  textures?: Record<string, Uint8Array | [png: Uint8Array, settings: string, placement?: string]>;
  floats?: Record<string, number>;
  colors?: Record<string, number[]>;
  /** The shader's. With none, the project lacks it. */
  source?: string;
  /** The numbers of Custom 1, each as its start and end over a life, and perhaps a label. */
  custom?: [from: number, to: number, label?: string][];
  /** `m_VertexStreams`. By default Custom 1 fills TEXCOORD1. */
  streams?: string;
  isMesh?: boolean;
  system?: string[];
}

export const linearData = 'mipmaps: {sRGBTexture: 0}';
export const clamped = 'textureSettings: {wrapU: 1, wrapV: 1}';

const curve = (from: number, to: number) => {
  const slopes = `inSlope: ${to - from}, outSlope: ${to - from}`;
  return `{minMaxState: 1, scalar: 1, maxCurve: {m_Curve: [{time: 0, value: ${from}, ${slopes}}, {time: 1, value: ${to}, ${slopes}}]}}`;
};

export async function importCustom(made: CustomMaterial) {
  const { name = 'Paint', keywords = '', textures = {}, floats = {}, colors = {}, source, custom, isMesh } = made;
  const files: Files = { 'ProjectSettings/ProjectSettings.asset': 'PlayerSettings:\n  m_ActiveColorSpace: 1\n' };
  const slots = Object.entries(textures).map(([slot, given], i) => {
    const [png, settings = '', placement] = Array.isArray(given) ? given : [given];
    Object.assign(files, asset(`${slot}.png`, i + 3, png, `TextureImporter: {${settings}}`));
    return `{${slot}: {m_Texture: ${external(i + 3)}${placement ? `, ${placement}` : ''}}}`;
  });
  const numbers = Object.entries(floats).map(([property, value]) => `{${property}: ${value}}`);
  const vectors = Object.entries(colors).map(
    ([property, [r, g, b = 0, a = 1]]) => `{${property}: {r: ${r}, g: ${g}, b: ${b}, a: ${a}}}`,
  );
  const text = document(
    'Material',
    2100000,
    `m_Name: ${name}`,
    `m_Shader: ${external(2, 4800000)}`,
    `m_ValidKeywords: [${keywords.split(' ')}]`,
    `m_SavedProperties: {m_TexEnvs: [${slots}], m_Floats: [${numbers}], m_Colors: [${vectors}]}`,
  );
  Object.assign(files, asset('a.mat', 1, header + text), source && asset('a.shader', 2, source));
  const data = custom?.map(
    ([from, to, label = 'X'], i) => `vector0_${i}: ${curve(from, to)}, vectorLabel0_${i}: ${label}`,
  );
  const imported = await importSystem(
    files,
    [
      painted,
      ...(data ? ['m_UseCustomVertexStreams: 1', `m_VertexStreams: ${made.streams ?? '000103040522'}`] : []),
      ...(isMesh ? ['m_RenderMode: 4', 'm_Mesh: {fileID: 10207, guid: 0000000000000000e000000000000000}'] : []),
    ],
    [...(data ? [`CustomDataModule: {enabled: 1, mode0: 1, ${data}}`] : []), ...(made.system ?? [])],
  );
  /** The first texel of a file that the import wrote, or one further along its top row. */
  const texelOf = (reference: string, x = 0) => [
    ...PNG.sync.read(Buffer.from(imported.files.get(reference)!)).data.subarray(4 * x, 4 * x + 4),
  ];
  return { ...imported, texelOf };
}
