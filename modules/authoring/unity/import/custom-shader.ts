/** The best guess at a shader that is not Unity's own: from its source if the project has it, or else from the material. */
import type { MaterialSettings } from '../../../stack/material-fields';
import { numberAt, numbersAt, referenceAt } from '../format/raw';
import type { Blend, ColorProperty } from '../format/shaders';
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
  if (source === 'dstcolor' && target === 'srccolor') return 'doubleMultiply';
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

const targetFactor = /^_?(builtin_)?((blend(mode)?_?)?(dst|dest(ination)?)_?(blend|mode|factor)*|blend2)$/i;

/** The faces that it leaves out, by its source or by the usual property. */
export function guessCull({ floats }: MaterialFile, source: string): MaterialSettings['cull'] {
  const stated = /^[ \t]*Cull[ \t]*(\[\w+\]|\b(?:off|back|front)\b)/im.exec(source)?.[1];
  if (stated && !stated.startsWith('['))
    return (['back', 'front'] as const).find((side) => side === stated.toLowerCase()) ?? 'none';
  const name = stated?.slice(1, -1) ?? ['_CullMode', '_CullingOption', '_Cull'].find((each) => each in floats);
  return (['none', 'front', 'back'] as const)[name ? numberAt(floats, name) : 0] ?? 'none';
}

/** `undefined` where nothing tells. Factors that say opaque are mostly left from the Standard shader, and do not count. */
export function guessBlend(material: MaterialFile, source: string): Blend | undefined {
  const stated = blendInSource(source, material);
  if (stated) return stated;
  for (const name of Object.keys(material.floats).filter((each) => targetFactor.test(each))) {
    const partner = name.replace('Dst', 'Src').replace(/Dest(ination)?/, 'Source');
    const [from, to] = [partner === name ? '' : partner, name].map(
      (each) => factors[numberAt(material.floats, each, -1)],
    );
    if (to && blendOfFactors(from ?? 'srcalpha', to) !== 'opaque') return blendOfFactors(from ?? 'srcalpha', to);
  }
  return /additive|(\b|_)add(\b|_)/i.test(material.name) || /[a-z]Add(?![a-z])/.test(material.name)
    ? 'additive'
    : undefined;
}

/** With the source at hand, properties that it does not name are leftovers. */
const inUse = (names: string[], source: string): string[] =>
  source === '' ? names : names.filter((name) => /^\w+$/.test(name) && new RegExp(`\\b${name}\\b`).test(source));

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
function tintName({ colors }: MaterialFile, source: string): string | undefined {
  const isSet = (name: string): boolean =>
    numbersAt(colors, name, 'rgba', [1, 1, 1, 1]).some((value) => value !== (name === '_TintColor' ? 0.5 : 1));
  const names = inUse(Object.keys(colors), source);
  const usual = usualTints.find((name) => names.includes(name));
  if (usual && isSet(usual)) return usual;
  const others = names.filter((name) => /^_?(tex|texture|albedo|diffuse|particle)_?(colou?r|tint)$/i.test(name));
  return others.find(isSet) ?? usual;
}

/** Whether a ShaderLab file declares it so that Unity leaves it undecoded. */
function isLinearInCode(name: string, code: string): boolean | undefined {
  const declared = new RegExp(String.raw`\b${name}\s*\(\s*"[^"]*"\s*,\s*(Color|Vector)\b`, 'i').exec(code);
  if (!declared) return undefined;
  // Its attributes lie between it and the default of the property before.
  const before = code.slice(0, declared.index).replace(/\[[^[\]]*\]/g, (text) => text.replace(/[={]/g, ''));
  const attributes = before.slice(Math.max(before.lastIndexOf('='), before.lastIndexOf('{')));
  const has = (attribute: string): boolean => new RegExp(String.raw`[[,]\s*${attribute}\s*[\],]`, 'i').test(attributes);
  return !has('Gamma') && (has('HDR') || /vector/i.test(declared[1]));
}

/** Shader Graph writes the mode after the name, and before version 10 as JSON within a JSON string. */
function isLinearInGraph(name: string, graph: string): boolean | undefined {
  const property = graph
    .replaceAll('\\"', '"')
    .split('.ColorShaderProperty"')
    .slice(1)
    .map((text) => text.slice(0, text.search(/"m_Type"|"typeInfo"|$/)))
    .find((text) => text.includes(`ReferenceName": "${name}"`));
  return property === undefined ? undefined : /"m_ColorMode": *1/.test(property);
}

/** By the statements that multiply it or, where those are in another file, by a default of mid grey. */
function isDoubledInCode(name: string, code: string): boolean {
  const uses = code.split(';').filter((text) => text.includes(name) && text.includes('*') && !/Properties/.test(text));
  if (uses.length > 0)
    return uses.some((text) => /([=(*]|return)\s*2(\.0*)?[fh]?\s*\*|\*\s*2(\.0*)?[fh]?\s*([*)]|$)/.test(text));
  return /_TintColor\s*\([^)]*\)\s*=\s*\(\s*0?\.5\s*,/.test(code) && name === '_TintColor';
}

export function guessTint(
  material: MaterialFile,
  source: string,
  name = tintName(material, source),
): ColorProperty | undefined {
  if (!name) return undefined;
  const code = source.replace(/"[^"\n]*"|\/\/.*|\/\*[^]*?(\*\/|$)/g, (text) => (text[0] === '"' ? text : ''));
  const color = numbersAt(material.colors, name, 'rgb', [1, 1, 1]);
  // With no source: only an HDR property's picker goes above 1, and a copy of a legacy shader has its grey or its fade.
  const isLinear = isLinearInGraph(name, source) ?? isLinearInCode(name, code) ?? color.some((value) => value > 1);
  const isDoubled =
    source === ''
      ? name === '_TintColor' && ('_InvFade' in material.floats || color.every((value) => value === 0.5))
      : isDoubledInCode(name, code);
  return { name, isLinear, isDoubled };
}
