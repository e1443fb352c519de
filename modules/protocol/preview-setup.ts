/** The scene that an effect is previewed in. It has a file of its own beside the effect, so no game ever loads it. */
import { dequal } from 'dequal';
import { EffectError } from '../base/effect-error';
import { choice, defaultsOf, image, list, model, number, text, type Values, vector } from '../fields/fields';
import { record, shapeOf } from '../fields/schema';
import { FieldError, validate } from '../fields/validate';
import { isFileReference } from '../format/builtin';
import { lineAndColumn, offsetOf, parseJson, TextError } from '../format/json-text';

export const builtinFigure = 'builtin:figure';

export const cameraFields = {
  name: text('Camera', { help: 'What `--view` calls it.' }),
  position: vector([0, 2, -6], { unit: 'm', help: 'Where it stands.' }),
  target: vector([0, 1, 0], { unit: 'm', help: 'What it looks at.' }),
  fov: number(45, { label: 'Field of View', unit: '°', min: 1, max: 179, help: 'From the bottom to the top.' }),
};

export const setupFields = {
  backdrop: image({ help: 'A picture behind everything, such as a screenshot of the game.' }),
  level: model('', { help: 'A glTF that takes the place of the ground. Particles fade into it and collide with it.' }),
  spot: vector([0, 0, 0], { unit: 'm', help: 'The place in the level where the effect stands.' }),
  levelScale: number(1, { label: 'Scale', min: 0.001, max: 1000, help: 'For a level that was not made in metres.' }),
  character: model('', { help: 'An animated glTF that carries the effect.' }),
  animation: text('', { label: 'Clip', help: "It loops, on the effect's own clock." }),
  facing: number(180, { unit: '°', min: -360, max: 360, help: 'How the character is turned while it has no path.' }),
  bone: text('', { help: 'What the effect is attached to.' }),
  follows: choice(['bone', 'position'], {
    help: 'Bone moves, turns and scales the effect, as a parent does in a game. Position only moves it.',
  }),
  offset: vector([0, 0, 0], { unit: 'm', help: 'Of the effect from the bone.' }),
  rotation: vector([0, 0, 0], { unit: '°', help: 'Of the effect on the bone: about Z, then X, then Y.' }),
  prop: model('', { label: 'Holds', help: "A glTF, such as a sword, that is shown at the effect's origin." }),
  projection: choice(['perspective', 'pixels'], { help: 'Pixels is a flat view from the front, for 2D and UI.' }),
  pixelsPerMeter: number(100, { label: 'Scale', unit: 'px/m', min: 0.01, max: 10_000, help: 'Pixels to a metre.' }),
  cameras: list(cameraFields, { maxLength: 32, help: 'Saved views.' }),
};

export type PreviewSetup = Values<typeof setupFields>;
export type SavedCamera = Values<typeof cameraFields>;
export const emptySetup: PreviewSetup = defaultsOf(setupFields);

const setupSchema = record(shapeOf(setupFields));
export const fileFields = ['backdrop', 'level', 'character', 'prop'] as const;

export const setupPathOf = (effectPath: string): string => `${effectPath.replace(/\.vfxb?$/i, '')}.preview.json`;

export const filesOfSetup = (setup: PreviewSetup): string[] =>
  fileFields.map((name) => setup[name]).filter(isFileReference);

export function mapSetupFiles(setup: PreviewSetup, change: (reference: string) => string): PreviewSetup {
  const files = fileFields.filter((name) => isFileReference(setup[name]));
  return { ...setup, ...Object.fromEntries(files.map((name) => [name, change(setup[name])])) };
}

/** Names are matched as people type them, where no name is exactly that. */
export function findNamed<Item extends { readonly name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined {
  const loose = (text: string): string => text.trim().toLowerCase();
  return items.find((item) => item.name === name) ?? items.find((item) => loose(item.name) === loose(name));
}

/** Throws a `FieldError`. */
export function checkSetup(data: unknown): PreviewSetup {
  const setup = validate<PreviewSetup>(setupSchema, data);
  const aimless = setup.cameras.findIndex(({ position, target }) => dequal(position, target));
  if (aimless >= 0) throw new FieldError(['cameras', aimless], 'its position and its target are the same point.');
  return setup;
}

/** Throws an `EffectError` of the form `file:line:column: field: cause`. */
export function parseSetup(source: string, fileName: string): PreviewSetup {
  const json = source.replace(/^\uFEFF/, '');
  try {
    return checkSetup(parseJson(json));
  } catch (error) {
    if (!(error instanceof TextError || error instanceof FieldError)) throw error;
    const offset = error instanceof TextError ? error.offset : offsetOf(json, error.path);
    throw new EffectError(`${fileName}:${lineAndColumn(json, offset)}: ${error.message}`, { cause: error });
  }
}

/** A line for each value that is not the default, and for each camera. */
export function serializeSetup(setup: PreviewSetup): string {
  const lines = (Object.keys(setupFields) as (keyof PreviewSetup)[])
    .filter((name) => !dequal(setup[name], emptySetup[name]))
    .map((name) => {
      const cameras = setup.cameras.map((camera) => `    ${JSON.stringify(camera)}`).join(',\n');
      return `  "${name}": ${name === 'cameras' ? `[\n${cameras}\n  ]` : JSON.stringify(setup[name])}`;
    });
  return `{\n${lines.join(',\n')}\n}\n`;
}
