/** Which vertex stream an unknown shader takes for what. */
import type { Driven } from './driven';
import type { LayeredMaterial } from './layered-material';
import { squashed } from './properties';
import type { Stream } from './streams';

/** One that the artist has named in Custom Data. */
export function labelledStream({ around }: LayeredMaterial, label: RegExp): Stream | undefined {
  return around.streams.find((stream) => label.test(squashed(stream.label)));
}

/** The parts of a TEXCOORD that the source reads beside a property, as in `lerp(_Dissolve, i.uv2.z, _UseCustom)`. */
function partsBeside({ around }: LayeredMaterial, property: string): number[] {
  const reads = around.properties
    .statementsWith(property)
    .flatMap((text) => [...text.matchAll(/(?:uv|texcoord|custom)\w*\.([xyzw])\b/gi)]);
  return reads.map(([, part]) => 'xyzw'.indexOf(part.toLowerCase()));
}

/** The stream that drives an erosion: by its label, by the source, or else the first that runs within 0 to 1. */
export function guessDriver(
  material: LayeredMaterial,
  property: string | undefined,
): { name: string; amount: Driven } | undefined {
  const { properties, streams } = material.around;
  const toggles = properties.floats.filter((name) =>
    /custom|particlecontrol|vertexstream/.test(properties.meaning(name)),
  );
  if (toggles.length > 0 && toggles.every((name) => properties.number(name) === 0)) return undefined;
  const moving = streams.filter(({ value }) => value.most > value.least);
  const parts = property ? partsBeside(material, property) : [];
  const unnamed = moving.filter(({ label }) => label.length < 2);
  const shares = unnamed.filter(({ value }) => value.least > -0.15 && value.most < 1.15);
  const stream =
    labelledStream(material, /diss|ero|clip|cut|burn/) ??
    moving.find(({ place }) => parts.includes(place % 4)) ??
    shares.find(({ name, value }) => name.startsWith('custom') && value.at(1) > value.at(0)) ??
    shares[0];
  if (!stream) return undefined;
  const value = material.stream(stream.place);
  // A particle ends gone, so a stream that only falls says how much is left.
  const falls = value.at(0) >= value.most && value.at(1) <= value.least && value.at(1) < value.at(0);
  return falls ? { name: `1 minus ${stream.name}`, amount: value.inverse() } : { name: stream.name, amount: value };
}
