/** Unity's own shaders. A material keeps the properties of its earlier shaders, so the shader says which ones count. */
import type { MaterialSettings } from '../../../stack/material-fields';
import { builtinExtras, builtinResources, type Reference } from './raw';

export type Blend = MaterialSettings['blend'];

export interface ColorProperty {
  readonly name: string;
  /** A Linear project hands it to the shader as it is, for being `[HDR]`. Any other colour is decoded, even above 1. */
  readonly isLinear?: boolean;
  /** The shader multiplies it by 2, so that mid grey is the default. */
  readonly isDoubled?: boolean;
}

export interface Shader {
  readonly name: string;
  /** `standard` goes by `_Mode`, and `universal` by `_Surface` and `_Blend`. */
  readonly blend: Blend | 'cutout' | 'standard' | 'universal';
  readonly tint?: ColorProperty;
  readonly emission?: ColorProperty;
  readonly lit?: boolean;
  /** Has the options of Unity's newer particle shaders: fades, colour modes and distortion. */
  readonly hasOptions?: boolean;
  /** Is not made for particles, and ignores their colour. */
  readonly ignoresColor?: boolean;
  /** Blends in a way that Kunai only comes near. */
  readonly isNear?: boolean;
}

export const shaderIds = { premultiplied: 207, standardSurface: 210, standardUnlit: 211 };
export const defaultParticleTexture = 10300;

/** `_Mode` of the Standard shaders. Mode 3 multiplies by alpha in the shader, and so comes to plain alpha. */
export const standardModes = ['opaque', 'cutout', 'alpha', 'alpha', 'additive', 'subtractive', 'multiply'] as const;

const solid = { lit: true, ignoresColor: true };
const doubled = { tint: { name: '_TintColor', isDoubled: true } };
const tinted = { tint: { name: '_Color' } };
const standard = { blend: 'standard', ...tinted, emission: { name: '_EmissionColor' } } as const;

const builtin: Record<string, Shader> = {
  7: { name: 'Diffuse', blend: 'opaque', ...tinted, ...solid },
  30: { name: 'Transparent/Diffuse', blend: 'alpha', ...tinted, ...solid },
  45: { name: 'Standard (Specular setup)', ...standard, ...solid },
  46: { name: 'Standard', ...standard, ...solid },
  200: { name: 'Particles/Additive', blend: 'additive', ...doubled },
  201: { name: 'Particles/~Additive-Multiply', blend: 'additive', ...doubled, isNear: true },
  202: { name: 'Particles/Additive (Soft)', blend: 'additive', isNear: true },
  203: { name: 'Particles/Alpha Blended', blend: 'alpha', ...doubled },
  205: { name: 'Particles/Multiply', blend: 'multiply' },
  206: { name: 'Particles/Multiply (Double)', blend: 'doubleMultiply' },
  207: { name: 'Particles/Alpha Blended Premultiply', blend: 'premultiplied' },
  208: { name: 'Particles/VertexLit Blended', blend: 'alpha', lit: true },
  209: { name: 'Particles/Anim Alpha Blended', blend: 'alpha', ...doubled },
  210: { name: 'Particles/Standard Surface', ...standard, lit: true, hasOptions: true },
  211: { name: 'Particles/Standard Unlit', ...standard, hasOptions: true },
  10720: { name: 'Mobile/Particles/Additive', blend: 'additive' },
  10721: { name: 'Mobile/Particles/Alpha Blended', blend: 'alpha' },
  10722: { name: 'Mobile/Particles/VertexLit Blended', blend: 'alpha', lit: true },
  10723: { name: 'Mobile/Particles/Multiply', blend: 'multiply' },
  10750: { name: 'Unlit/Transparent', blend: 'alpha', ignoresColor: true },
  10751: { name: 'Unlit/Transparent Cutout', blend: 'cutout', ignoresColor: true },
  10752: { name: 'Unlit/Texture', blend: 'opaque', ignoresColor: true },
  10753: { name: 'Sprites/Default', blend: 'alpha', ...tinted },
  10755: { name: 'Unlit/Color', blend: 'opaque', ...tinted, ignoresColor: true },
  10770: { name: 'UI/Default', blend: 'alpha', ...tinted },
};

const urp = (name: string, traits: Partial<Shader>): Shader => ({
  name: `URP ${name}`,
  blend: 'universal',
  tint: { name: '_BaseColor' },
  emission: { name: '_EmissionColor', isLinear: true },
  ...traits,
});

const universal: Record<string, Shader> = {
  '0406db5a14f94604a8c57ccfbc9f3b46': urp('Particles/Unlit', { hasOptions: true }),
  b7839dad95683814aa64166edc107ae2: urp('Particles/Lit', { hasOptions: true, lit: true }),
  '8516d7a69675844a7a0b7095af7c46af': urp('Particles/Simple Lit', { hasOptions: true, lit: true }),
  '933532a4fcc9baf4fa0491de14d08ed7': urp('Lit', solid),
  '8d2bb70cbf9db8d4da26e15b26e74248': urp('Simple Lit', solid),
  '650dd9526735d5b46b79224bc6e94025': urp('Unlit', { ignoresColor: true, emission: undefined }),
};

export const isBuiltin = ({ guid }: Reference): boolean => guid === builtinExtras || guid === builtinResources;

export function knownShader(reference: Reference): Shader | undefined {
  if (isBuiltin(reference)) return builtin[reference.fileID];
  return Object.hasOwn(universal, reference.guid ?? '') ? universal[reference.guid!] : undefined;
}
