/** The rows of the clip's dialog, and the job that they stand for. */
import { choice, integer, number, type Values } from '../../../modules/fields/fields';
import type { ClipJob } from '../../../modules/protocol/capture-job';
import { clipLimits } from '../../../modules/protocol/clip-options';
import type { Preview } from '../../viewport/preview/preview';
import { clipSpan } from '../../viewport/preview/timing';

const side = { unit: 'px', min: 16, max: clipLimits.side };
const custom = { unit: 's', max: clipLimits.seconds, when: { time: ['custom'] } };

export const clipFields = {
  format: choice(['GIF', 'WebM'], { help: 'A GIF plays anywhere. A WebM video is smaller, and has all the colours.' }),
  width: integer(640, { ...side, help: 'Of the picture.' }),
  height: integer(360, { ...side, help: 'Of the picture.' }),
  fps: number(25, { label: 'Frame Rate', unit: '/s', min: 1, max: clipLimits.fps.webm, help: 'Frames a second.' }),
  time: choice(['wholeEffect', 'custom'], {
    help: "The whole effect is the timeline's loop range, or else all of an effect that ends, or 3 s of one that loops.",
  }),
  start: number(0, { ...custom, min: 0, help: 'The time of the first frame.' }),
  duration: number(3, { ...custom, min: 0.01, help: 'Of the clip.' }),
  camera: choice(['viewport', 'framed'], { help: "The editor's own as it stands, or one that takes in the effect." }),
};

export function clipJobOf(values: Values<typeof clipFields>, preview: Preview): ClipJob {
  const { format, width, height, fps, time, start, duration } = values;
  const { effect } = preview.played;
  const range = preview.transport.loopRange;
  const whole = clipSpan(effect, range && { start: range.start, duration: range.end - range.start });
  const placement = values.camera === 'viewport' ? preview.camera.placement : undefined;
  return {
    effect,
    size: [width, height],
    clip: { format: format === 'GIF' ? 'gif' : 'webm', fps, ...(time === 'custom' ? { start, duration } : whole) },
    view: preview.view.values,
    path: preview.path.values,
    setup: preview.setup.values,
    ...(placement && { camera: placement.position, target: placement.target, fov: placement.fov }),
  };
}
