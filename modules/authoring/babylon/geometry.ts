/** A particle's quad: its size, its turn, and what it faces. */
import { curveOf, type Keys, largest, mapKeys, product, rangeKeys } from './keys';
import type { Settings, Source } from './source';

export interface Geometry {
  readonly main: Settings;
  readonly renderer: Settings;
  readonly modules: Record<string, Settings>;
  /** From a particle to its farthest corner, in metres. */
  readonly radius: number;
}

/** Babylon's angles are radians, and turn the other way. */
const clockwise = -180 / Math.PI;
const modes = { upright: 2, stretched: 8, stretchedLocal: 9 };

function rendererOf({ system: { isBillboardBased, billboardMode }, say }: Source): Settings {
  if (!isBillboardBased) return { alignment: 'velocity' };
  if (billboardMode === modes.upright) {
    say('approximated', "An upright billboard faces the camera's plane, and not its position.");
    return { renderMode: 'verticalBillboard' };
  }
  if (billboardMode === modes.stretchedLocal)
    say('approximated', 'A locally stretched billboard keeps its length when it flies toward the camera.');
  else if (billboardMode !== modes.stretched) return {};
  return { renderMode: 'stretch', freeformStretching: true, lengthScale: 1 };
}

export function geometryOf(source: Source): Geometry {
  const { system, pace, say } = source;
  const renderer = rendererOf(source);
  const mode = system.isBillboardBased ? system.billboardMode : undefined;
  const isStretched = mode === modes.stretched || mode === modes.stretchedLocal;
  const positive = (keys: Keys): Keys =>
    mapKeys(keys, (size) =>
      size < 0 ? (say('approximated', 'A negative size no longer mirrors the sprite.'), -size) : size,
    );
  const size = positive(source.overLife(system.sizeGradients) ?? rangeKeys(system.minSize, system.maxSize));
  const overDuration = positive(source.overDuration(system.startSizeGradients) ?? rangeKeys(1, 1));
  // Babylon's parser reads the scales only if the first is not 0.
  const scales = system.minScaleX
    ? [rangeKeys(system.minScaleX, system.maxScaleX), rangeKeys(system.minScaleY, system.maxScaleY)]
    : [rangeKeys(1, 1), rangeKeys(1, 1)];
  const sides = scales.map((scale) => product(positive(scale), overDuration));
  // Kunai draws an upright billboard at 1/√2 of its size, and lays a stretched one along its X.
  const factor = mode === modes.upright ? Math.SQRT2 : 1;
  const [width, height] = (isStretched ? sides.toReversed() : sides).map((side) => curveOf(side, factor));
  const isSquare = system.minScaleX === 0 || new Set(scales.flatMap(([{ low, high }]) => [...low, ...high])).size === 1;
  const isPlain = isSquare && typeof width === 'number' && size.length === 1;
  const angles = [system.minInitialRotation, system.maxInitialRotation].map(
    (angle) => angle + (isStretched ? Math.PI / 2 : 0),
  );
  const spins =
    source.overLife(system.angularSpeedGradients) ?? rangeKeys(system.minAngularSpeed, system.maxAngularSpeed);
  const spin = curveOf(spins, clockwise * pace);
  return {
    main: {
      startSize: isPlain ? curveOf(size, width) : width,
      ...(!isSquare && { startSize3D: true, startSizeY: height }),
      startRotation: curveOf(rangeKeys(angles[0], angles[1]), clockwise),
    },
    // Babylon sets no limit to a size on screen.
    renderer: { ...renderer, maxParticleSize: 10 },
    modules: {
      // Both sides share this random value, where start sizes would each draw their own.
      ...(!isPlain && curveOf(size) !== 1 && { sizeOverLifetime: { size: curveOf(size) } }),
      ...(spin !== 0 && { rotationOverLifetime: { z: spin } }),
    },
    radius: (largest(size) * Math.hypot(...sides.map(largest))) / 2,
  };
}
