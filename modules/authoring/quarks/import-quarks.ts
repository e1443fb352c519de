/** Converts what `toJSON` gives for an object of three.js with the emitters of three.quarks in it. */
import { limits } from '../../base/limits';
import { product } from '../../base/matrix4';
import { Pose } from '../../base/pose';
import { Report } from '../../base/report';
import { formatName, formatVersion } from '../../format/effect';
import { effectFromJson } from '../../format/read';
import type { Imported } from '../imported';
import { within } from '../json-faults';
import { addBehavior } from './behaviors';
import { QuarksFiles } from './files';
import * as quarks from './quarks-file';
import { readSystem } from './read-system';
import { degrees } from './values';

const mostObjects = 10_000;

interface Emitter {
  readonly uuid: string;
  readonly name: string;
  readonly world: ArrayLike<number>;
  readonly isVisible: boolean;
  readonly source: quarks.QuarksSystem;
}

const mirrorIn = (axis: number): number[] =>
  Array.from({ length: 16 }, (_, i) => (i % 5 ? 0 : i === 5 * axis ? -1 : 1));

/** The world is mirrored in Z. A system's own space is mirrored in X, so that it still emits along its +Z. */
function transformOf(world: ArrayLike<number>): object {
  const pose = new Pose().setMatrix(product(product(mirrorIn(0), world), mirrorIn(2)));
  const part = (axis: number, index: number): number => pose.axisPart(axis, index);
  const pitch = Math.asin(Math.min(Math.max(-part(2, 1), -1), 1));
  const isLocked = Math.abs(part(2, 1)) > 0.999999;
  const [yaw, roll] = isLocked
    ? [Math.atan2(-part(0, 2), part(0, 0)), 0]
    : [Math.atan2(part(2, 0), part(2, 2)), Math.atan2(part(0, 1), part(1, 1))];
  const tidy = (values: Iterable<number>): number[] => [...values].map((value) => Number(value.toPrecision(6)) + 0);
  return {
    position: tidy(pose.values.subarray(0, 3)),
    rotation: [pitch, yaw, roll].map((angle) => Math.round(angle * degrees * 1000) / 1000 + 0),
    scale: tidy(pose.values.subarray(7)),
  };
}

function emittersIn(root: unknown, report: Report): Emitter[] {
  const emitters: Emitter[] = [];
  const waiting = [{ given: root, outer: mirrorIn(4) as ArrayLike<number>, isShown: true }];
  for (let seen = 0; waiting.length > 0; seen++) {
    if (seen + waiting.length > mostObjects) throw new Error(`it has more than the limit of ${mostObjects} objects.`);
    const { given, outer, isShown } = waiting.pop()!;
    const { uuid, type, name, visible, matrix, children, animationData, ps } = within(`object ${seen + 1}`, () =>
      quarks.object.parse(given),
    );
    const [world, isVisible] = [product(matrix, outer), isShown && visible];
    const title = name.trim().slice(0, limits.nameLength - 4) || (ps ? 'Particles' : type.slice(0, 60));
    for (const child of children.toReversed()) waiting.push({ given: child, outer: world, isShown: isVisible });
    if (animationData.length > 0)
      report.about(title)('left out', 'Its timeline of animations. Every system starts at once.');
    if (!ps && !/^(Object3D|Group|Scene|QuarksPrefab)$/.test(type))
      report.about(title)('left out', `A ${type.slice(0, 60)}, which is no particle system.`);
    if (!ps) continue;
    if (emitters.length === limits.systems) throw new Error(`it has more than the limit of ${limits.systems} systems.`);
    let unique = title;
    for (let copy = 2; emitters.some((other) => other.name === unique); copy++) unique = `${title} ${copy}`;
    emitters.push({ uuid, name: unique, world, isVisible, source: ps });
  }
  return emitters;
}

function convert(json: unknown, folder: string): Imported {
  const file = quarks.file.parse(json);
  const [report, files] = [new Report(), new QuarksFiles(file, folder)];
  const emitters = emittersIn(file.object, report);
  if (emitters.length === 0) throw new Error('it has no particle system of three.quarks.');
  const emitted = new Set(
    emitters.flatMap(({ source }) => source.behaviors.map(({ subParticleSystem }) => subParticleSystem)),
  );
  const nameOf = (id: string): string | undefined => emitters.find(({ uuid }) => uuid === id)?.name;
  const systems = emitters.map(({ uuid, name, world, isVisible, source }) => {
    const say = report.about(name);
    const draft = readSystem(source, file, files, say);
    for (const behavior of source.behaviors)
      within(`${name}: ${behavior.type}`, () => addBehavior(behavior, { source, draft, say, nameOf }));
    if (emitted.has(uuid) && !source.onlyUsedByOther)
      say('approximated', 'It plays only as a sub-emitter, and no longer by itself too.');
    const active = isVisible && (emitted.has(uuid) || !source.onlyUsedByOther);
    return { name, active, transform: transformOf(world), ...draft };
  });
  return {
    effect: effectFromJson({ format: formatName, version: formatVersion, systems }),
    files: files.files,
    notes: report.notes,
  };
}

/** The files that it makes are in `folder`. Throws an `EffectError` that starts with `name`. */
export function importQuarks(json: unknown, name: string, folder: string): Imported {
  return within(name, () => convert(json, folder));
}
