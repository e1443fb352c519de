import type { Blend, ColorProperty } from '../../format/shaders';
import type { LayeredMaterial } from './layered-material';
import type { Properties } from './properties';

/** What is the same for every kind of material, and is read before its layers. */
export interface Basics {
  readonly slot?: string;
  /** With none, it is guessed from the texture. */
  readonly blend?: Blend | 'cutout';
  readonly tint?: ColorProperty;
  /** The shader is known to shape a sprite by other means, so a texture with no alpha stays solid. */
  readonly keepsAlpha?: boolean;
}

/** Reads the materials of one family of shaders. */
export interface ShaderReader {
  /** For the report: "its custom shader was read …". */
  readonly how: string;
  /** It knows all that the shader reads, so any other texture or stream is a leftover. */
  readonly isComplete?: boolean;
  recognizes(properties: Properties): boolean;
  basics(properties: Properties): Basics;
  /** `slot` is that of the sprite. */
  layers(material: LayeredMaterial, slot: string | undefined): Promise<void>;
}
