import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import { segmentEnd, segmentWords, segmentWordsOf } from '../simulation/trails/trail-segments';
import type { MaterialSettings } from '../stack/material-fields';
import { type BatchContents, type BatchFormat, quad } from './batch';
import type { InstanceAttribute } from './instance-feed';

const beam = 'builtin:beam';

const ends = ['tail', 'head'].flatMap((end, i): InstanceAttribute[] => [
  { kind: `${end}Place`, word: i * segmentEnd.words + segmentEnd.positionAndWidth, size: 4 },
  { kind: `${end}Heading`, word: i * segmentEnd.words + segmentEnd.tangentAndU, size: 4 },
  { kind: `${end}Tint`, word: i * segmentEnd.words + segmentEnd.color, size: 4, packed: true },
]);

const dissolveAtEnds = { kind: 'dissolveAtEnds', word: segmentWords, size: 4 };

function trailFormat(words: number): BatchFormat {
  return {
    features: [{ chunks: ['particle/trail.vertex'], uniforms: [] }],
    vertexAttributes: ['position'],
    instanceAttributes: words > segmentWords ? [...ends, dissolveAtEnds] : ends,
  };
}

function materialOf({ trailMaterial, material }: System): MaterialSettings {
  return trailMaterial.enabled
    ? { ...trailMaterial, texture: trailMaterial.texture || beam }
    : { ...material, texture: beam };
}

function repeats({ textureMode, textureScale }: System['trails']): boolean {
  return textureScale < 0 || textureScale > 1 || (textureMode !== 'stretch' && textureMode !== 'distributePerSegment');
}

/** How a system's trails are drawn: one quad, instanced over the segments. */
export const trailContents = memoized((system: System): BatchContents => ({
  system,
  isTrail: true,
  format: () => trailFormat(segmentWordsOf(system)),
  formatKey: `trails ${segmentWordsOf(system)}`,
  geometry: quad,
  settings: materialOf(system),
  repeats: [repeats(system.trails), false],
}));
