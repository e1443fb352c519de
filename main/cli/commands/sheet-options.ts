/** The options of `export --to sheet`. */
import { InvalidArgumentError, Option } from 'commander';
import { defaultsOf } from '../../../modules/fields/fields';
import { EffectError } from '../../../modules/base/effect-error';
import { sheetFields, type SheetOptions } from '../../../modules/authoring/sheet/sheet-options';
import { checkPlannable } from '../../../modules/authoring/sheet/timing';
import { choiceOption, imageSize, numberBetween, threeNumbers, wholeNumberBetween } from './options';

export interface SheetFlags extends Partial<Omit<SheetOptions, 'layout' | 'width' | 'height'>> {
  readonly size?: readonly [number, number];
  readonly sequence?: boolean;
  readonly api?: 'webgpu' | 'webgl2';
}

function cellSize(text: string): [number, number] {
  const size = imageSize(/[x×]/i.test(text) ? text : `${text}x${text}`);
  const { max } = sheetFields.width;
  if (Math.max(...size) > max) throw new InvalidArgumentError(`Expected at most ${max} pixels a side.`);
  return size;
}

function numberOption(name: 'fps' | 'frames' | 'start' | 'duration' | 'zoom', value: string): Option {
  const { kind, min, max, help } = sheetFields[name];
  return new Option(`--${name} <${value}>`, help).argParser(
    (kind === 'integer' ? wholeNumberBetween : numberBetween)(min, max),
  );
}

export const sheetFlags = [
  new Option('--size <WxH>', 'Of one frame, in pixels; 256 unless told.').argParser(cellSize),
  new Option('--sequence', 'One PNG for each frame.'),
  numberOption('fps', 'rate'),
  numberOption('frames', 'count'),
  numberOption('start', 'seconds'),
  numberOption('duration', 'seconds'),
  new Option('--loop', `${sheetFields.loop.help} The default for an effect that emits without end.`),
  new Option('--no-loop', 'Starts at time 0 and fades nothing.'),
  choiceOption('--view <name>', sheetFields.view.help, sheetFields.view.options).conflicts('camera'),
  numberOption('zoom', 'factor'),
  new Option('--camera <x,y,z>', 'Looks from there, in perspective.').argParser(threeNumbers()),
  new Option('--target <x,y,z>', 'What that camera looks at; the middle of the effect unless told.').argParser(
    threeNumbers(),
  ),
  new Option('--fov <degrees>', "That camera's vertical field of view, 45 unless told.").argParser(
    numberBetween(1, 179),
  ),
  choiceOption('--blending <space>', sheetFields.blending.help, sheetFields.blending.options),
  choiceOption('--api <name>', 'WebGPU if there is one, unless told.', ['webgpu', 'webgl2']),
];

/** Refuses what cannot be made before a browser is started for it. */
export function sheetOptionsOf({ size, sequence, api, ...flags }: SheetFlags): SheetOptions {
  const { width, height, view, zoom, blending } = defaultsOf(sheetFields);
  const layout = sequence ? 'sequence' : 'sheet';
  const options: SheetOptions = {
    layout,
    width: size?.[0] ?? width,
    height: size?.[1] ?? height,
    view,
    zoom,
    blending,
    ...flags,
  };
  const { fps, frames, duration, camera, target, fov } = options;
  if (fps && frames && duration)
    throw new EffectError('Give two of --fps, --frames and --duration, which settle the third.');
  if (!camera && (target || fov)) throw new EffectError('--target and --fov need --camera.');
  if (camera && String(camera) === String(target)) throw new EffectError('--camera and --target are the same point.');
  checkPlannable(options);
  return options;
}
