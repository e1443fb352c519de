/** How a Unity project reads the numbers of a colour. */
import { linearToSrgb, srgbToLinear } from '../../../fields/color-spaces';

/** Unity's gamma is sRGB up to 1, and a power of 2.2 above. */
export const fromGamma = (value: number): number => (value < 1 ? srgbToLinear(value) : value ** 2.2);
export const toGamma = (light: number): number => (light < 1 ? linearToSrgb(light) : light ** (1 / 2.2));

export interface ColorSettings {
  /** Unknown for a package or a loose folder. */
  readonly space?: 'gamma' | 'linear';
  /** A light's intensity multiplies its colour before that is decoded. */
  readonly hasGammaLights: boolean;
}

/** `read` takes a path from the project's root. */
export async function readColorSettings(
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<ColorSettings> {
  const textOf = async (name: string): Promise<string> =>
    new TextDecoder().decode(await read(`ProjectSettings/${name}.asset`).catch(() => undefined));
  const [player, graphics] = await Promise.all(['ProjectSettings', 'GraphicsSettings'].map(textOf));
  const space = (['gamma', 'linear'] as const)[Number(/^\s+m_ActiveColorSpace:\s*(\d)/m.exec(player)?.[1])];
  // URP and HDRP take intensity as linear, whatever the setting says.
  const isBuiltIn = !/^\s+m_CustomRenderPipeline:\s*\{fileID: [1-9]/m.test(graphics);
  return {
    space,
    hasGammaLights: space === 'gamma' || (isBuiltIn && /^\s+m_LightsUseLinearIntensity:\s*0/m.test(graphics)),
  };
}
