/** A draw style's shader and the values that it reads, with no engine in it. */
import type { Float } from '../../shaders/language/scalars';
import { attribute, Texture, uniformTable } from '../../shaders/language/shader/inputs';
import type { Stages } from '../../shaders/language/shader/stages';
import { argumentsOf, floatsOf, shapeOf } from '../../shaders/language/shader/values';
import type { RecordAttribute } from '../../shaders/particle/record';
import { type ParticleFormula, particleFormula } from '../../shaders/particle/shade';
import type { Corner, Formula, Pass, Vertex } from '../../shaders/particle/shading';
import type { System } from '../format/effect';
import type { Draw, Feature, SpriteFacts } from '../stack/features/feature';
import { type Geometry, octagon } from '../stack/geometry';
import { featuresOf, type MaterialSettings, settingsInUse } from '../stack/material-fields';
import { imageName, imageUsesOf } from '../stack/material-images';

/** All that a shader is made from, but for its sprite and its pass. */
export interface Shaded {
  readonly system: System;
  readonly settings: MaterialSettings;
  readonly isTrail: boolean;
  readonly geometry: Geometry;
  readonly attributes: readonly RecordAttribute[];
  /** The formula that places each vertex, and its arguments. */
  readonly placing: {
    readonly name: string;
    readonly values: unknown;
    vertex(values: unknown, vertex: Vertex): Corner;
  };
}

/** The arguments of the vertex formula, and of each feature's by its name. */
export function valuesOf(shaded: Shaded, sprite: SpriteFacts, seconds: number): Record<string, unknown> {
  const { system, settings, isTrail, geometry, placing } = shaded;
  const sheet = system.textureSheetAnimation;
  const draw: Draw = {
    seconds,
    sheet: sheet.enabled && !isTrail ? sheet : undefined,
    isCropped: geometry === octagon,
    sprite,
    image: (field) => imageUsesOf(settings)[imageName(field)] && new Texture(imageName(field)),
  };
  // A trail's segments carry no other feature's `look`.
  const ofFeatures = featuresOf(settings)
    .filter(([name, { look }]) => !look || !isTrail || name === 'dissolve')
    .map(([name, { values }]) => [name, values?.(settingsInUse(settings), draw)]);
  return { ...Object.fromEntries(ofFeatures), placing: placing.values };
}

const imported = new Map<unknown, Formula<unknown>>();

function formulaOf({ formula }: Feature): Formula<unknown> | undefined {
  return typeof formula === 'function' ? imported.get(formula) : formula;
}

export async function loadFormula({ formula }: Feature): Promise<void> {
  if (typeof formula === 'function' && !imported.has(formula)) imported.set(formula, await formula());
}

/** The uniform that holds `floatsAt`. */
export const valuesName = 'drawValues';

export class DrawShader {
  /** Equal for those with the same code in the same pass, whatever their values. */
  readonly key: string;
  private readonly values: Record<string, unknown>;
  private readonly floats: Float32Array;
  private seconds = 0;
  private lacking: Feature[];

  constructor(
    private readonly shaded: Shaded,
    private readonly sprite: SpriteFacts,
  ) {
    this.values = valuesOf(shaded, sprite, 0);
    this.key = shaded.placing.name + shaded.attributes.map(({ kind, size }) => kind + size) + shapeOf(this.values);
    const floats = floatsOf(this.values);
    this.floats = new Float32Array(4 * Math.ceil(floats.length / 4));
    this.floats.set(floats);
    // A game can switch a feature on after its effect has loaded.
    this.lacking = featuresOf(shaded.settings).flatMap(([, feature]) => (feature.formula ? feature : []));
    this.lacking.forEach(loadFormula);
  }

  /** Whether `formula` and `stages` can be called. */
  get isLoaded(): boolean {
    if (this.lacking.length === 0) return true;
    this.lacking = this.lacking.filter((feature) => !formulaOf(feature));
    return this.lacking.length === 0;
  }

  /** Every number that the shader reads of the style, in rows of four. It is overwritten by the next call. */
  floatsAt(seconds: number): Float32Array {
    if (seconds !== this.seconds)
      this.floats.set(floatsOf(valuesOf(this.shaded, this.sprite, (this.seconds = seconds))));
    return this.floats;
  }

  formula(pass: Pass): ParticleFormula {
    const { settings, placing } = this.shaded;
    const table = uniformTable(valuesName, this.floats.length / 4);
    const floatAt = (index: number): Float => table(index >> 2).parts[index & 3];
    const values = argumentsOf<Record<string, object | undefined>>(this.values as Record<string, object>, floatAt);
    const formulas = featuresOf(settings).flatMap(([name, feature]) =>
      values[name] ? [[formulaOf(feature)!, values[name]] as const] : [],
    );
    return particleFormula((vertex) => placing.vertex(values.placing, vertex), formulas, pass);
  }

  /** For a rasteriser, with the records as attributes of instances. */
  stages(pass: Pass): Stages {
    const parts = Object.fromEntries(this.shaded.attributes.map(({ kind, size }) => [kind, attribute(kind, size)]));
    return (fragment) => this.formula(pass)({ position: attribute('position', 3).xyz, parts }, fragment);
  }
}
