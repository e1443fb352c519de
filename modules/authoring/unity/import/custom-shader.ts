/** The best guess at a shader that is not Unity's own: from its source if the project has it, or else from the material. */
import { numberAt, numbersAt, referenceAt } from '../format/raw';
import type { Blend } from '../format/shaders';
import type { MaterialFile } from './material-file';

/** Unity's `BlendMode`, by number. */
const factors = [
  'Zero',
  'One',
  'DstColor',
  'SrcColor',
  'OneMinusDstColor',
  'SrcAlpha',
  'OneMinusSrcColor',
  'DstAlpha',
  'OneMinusDstAlpha',
  'SrcAlphaSaturate',
  'OneMinusSrcAlpha',
].map((name) => name.toLowerCase());

function blendOfFactors(source: string, target: string): Blend {
  if (target === 'one' || target === 'oneminussrccolor') return 'additive';
  if (source === 'dstcolor' || target === 'srccolor') return 'multiply';
  // Shaders that blend One, OneMinusSrcAlpha mostly multiply by alpha themselves.
  return target === 'zero' ? 'opaque' : 'alpha';
}

function blendInSource(source: string, { floats }: MaterialFile): Blend | undefined {
  const stated = /^[ \t]*Blend[ \t]+(\[\w+\]|[a-z]+)[ \t]*(\[\w+\]|\b[a-z]+)/im.exec(source);
  if (stated) {
    const [from, to] = stated
      .slice(1)
      .map((factor) =>
        factor.startsWith('[') ? factors[numberAt(floats, factor.slice(1, -1), -1)] : factor.toLowerCase(),
      );
    if (from && to) return blendOfFactors(from, to);
  }
  const graph = /"m_SurfaceType": *(\d)/.exec(source);
  if (!graph || /"m_AllowMaterialOverride": *true/.test(source)) return undefined;
  if (graph[1] === '0') return 'opaque';
  return (['alpha', 'alpha', 'additive', 'multiply'] as const)[Number(/"m_AlphaMode": *(\d)/.exec(source)?.[1] ?? 0)];
}

/** `undefined` where nothing tells. Factors that say opaque are mostly left from the Standard shader, and do not count. */
export function guessBlend(material: MaterialFile, source: string): Blend | undefined {
  const stated = blendInSource(source, material);
  if (stated) return stated;
  for (const prefix of ['_', '_BUILTIN_']) {
    const [from, to] = ['SrcBlend', 'DstBlend'].map((name) => factors[numberAt(material.floats, prefix + name, -1)]);
    if (from && to && blendOfFactors(from, to) !== 'opaque') return blendOfFactors(from, to);
  }
  return /additive|(\b|_)add(\b|_)/i.test(material.name) || /[a-z]Add(?![a-z])/.test(material.name)
    ? 'additive'
    : undefined;
}

/** With the source at hand, properties that it does not name are leftovers. */
const inUse = (names: string[], source: string): string[] =>
  source === '' ? names : names.filter((name) => source.includes(name));

export function guessTexture({ textures }: MaterialFile, source: string): string | undefined {
  const filled = inUse(Object.keys(textures), source).filter((name) => referenceAt(textures[name], 'm_Texture'));
  return (
    ['_BaseMap', '_BaseColorMap', '_UnlitColorMap', '_MainTex'].find((name) => filled.includes(name)) ??
    filled.find((name) => /main|base|albedo|diffuse/i.test(name)) ??
    filled.find((name) => !/bump|normal|noise|distort|dissolve|flow|metal|gloss|occlusion|cube|ramp|detail/i.test(name))
  );
}

const usualTints = ['_TintColor', '_BaseColor', '_UnlitColor', '_Tint', '_MainColor', '_Color'];

/** One of the usual names that holds its default may be a leftover, so another name for the main colour goes before it. */
export function guessTint({ colors }: MaterialFile, source: string): string | undefined {
  const isSet = (name: string): boolean =>
    numbersAt(colors, name, 'rgba', [1, 1, 1, 1]).some((value) => value !== (name === '_TintColor' ? 0.5 : 1));
  const names = inUse(Object.keys(colors), source);
  const usual = usualTints.find((name) => names.includes(name));
  if (usual && isSet(usual)) return usual;
  const others = names.filter((name) => /^_?(tex|texture|albedo|diffuse|particle)_?(colou?r|tint)$/i.test(name));
  return others.find(isSet) ?? usual;
}
