/** Turns the material of a custom shader into layers, and reports each guess. */
import { evaluateCurve } from '../../../../fields/curves';
import type { MinMaxCurve } from '../../../../fields/values';
import type { MaterialSettings } from '../../../../stack/material-fields';
import { looksOf, mostLooks, valueAt } from '../../../../stack/material-looks';
import { put, type Raw } from '../../format/raw';
import { byName } from './by-name';
import { LayeredMaterial, type Surroundings } from './layered-material';
import { nova } from './nova';
import { cartoonFx, hovl } from './packs';
import type { Properties } from './properties';
import type { ShaderReader } from './reader';
import { cutLayersIntoFrames } from './sheet-layers';
import type { Stream } from './streams';

/** The first that recognizes a material reads it. */
const readers = [nova, cartoonFx, hovl, byName];

export const readerOf = (properties: Properties): ShaderReader =>
  readers.find((reader) => reader.recognizes(properties))!;

/** A draw carries only so many numbers for each particle. Those of the flow map and the detail are missed least. */
function withinLimit(material: LayeredMaterial): void {
  const paths = [/^(flow|detail)\.uv|^rim\.power/, /^(mask|dissolve)\.uv/].flatMap((kind) =>
    looksOf(material.settings).filter((path) => kind.test(path)),
  );
  for (const path of paths.slice(0, Math.max(looksOf(material.settings).length - mostLooks, 0))) {
    const settings = structuredClone(material.settings);
    const curve = valueAt(settings, path) as MinMaxCurve;
    put(settings as Raw, path, path === 'rim.power' ? evaluateCurve(curve, 0.5, 0.5) : 0);
    material.settings = settings;
    material.around.say('approximated', `its ${path} stands still, since only ${mostLooks} numbers may vary`);
  }
}

export async function readLayers(
  reader: ShaderReader,
  slot: string | undefined,
  settings: MaterialSettings,
  around: Surroundings,
): Promise<LayeredMaterial> {
  const material = new LayeredMaterial(settings, around);
  const { properties, say } = around;
  await reader.layers(material, slot);
  cutLayersIntoFrames(material);
  withinLimit(material);
  const { readings } = material;
  const blend = `the blend is taken to be ${material.settings.blend}`;
  say(
    'approximated',
    reader === byName && readings.length === 0
      ? `of its custom shader, only the main texture and tint are kept, and ${blend}`
      : `its custom shader was read ${reader.how}${readings.length > 0 ? `: ${readings.join('; ')};` : ','} and ${blend}`,
  );
  const isLost = (stream: Stream): boolean =>
    material.usedStreams.has(stream)
      ? !!stream.isMissing
      : !reader.isComplete && (!stream.value.isConstant || !!stream.isMissing);
  const lost = new Set(around.streams.filter(isLost).map(({ name }) => name));
  const unread = properties.textures.filter(
    (name) => !reader.isComplete && name !== slot && !material.usedSlots.has(name),
  );
  if (unread.length > 0) say('left out', `its ${unread.length > 1 ? 'textures' : 'texture'} ${unread.join(', ')}`);
  if (lost.size > 0) say('left out', `what its shader does with the vertex streams ${[...lost].join(', ')}`);
  return material;
}
