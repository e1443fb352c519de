import { extname, resolve } from 'node:path';
import { Command } from 'commander';
import type { ClipProgress } from '../../../modules/protocol/capture-job';
import {
  checkClip,
  type ClipFormat,
  clipFormats,
  clipLimits,
  type ClipOptions,
  describeClip,
} from '../../../modules/protocol/clip-options';
import { printable } from '../../workspace/files/file-error';
import { imageSize, numberBetween } from './options';
import { addShotOptions, nameEndingIn, shoot, type ShotFlags } from './shot-options';

/** On one line of a terminal, and nowhere in a log. */
function showProgress(progress?: ClipProgress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
  if (progress) process.stderr.write(`${progress.task} frame ${progress.done} of ${progress.frames}`);
}

async function record(file: string, { fps, start, duration, ...flags }: ShotFlags & ClipOptions): Promise<void> {
  const clip = { format: extname(flags.out).slice(1).toLowerCase() as ClipFormat, fps, start, duration };
  checkClip(clip, flags.size);
  let summary = '';
  await shoot(file, { ...flags, time: 0 }, async (capturer, job) => {
    const made = await capturer.record({ ...job, clip }, resolve(file), showProgress).finally(showProgress);
    summary = describeClip(made.frames, fps, flags.size, made.bytes.length);
    return made;
  });
  console.log(printable(`Wrote ${flags.out}: ${summary}`));
}

export const recordCommand = addShotOptions(
  new Command('record')
    .description('record an animated clip of an effect, as a GIF or a WebM video')
    .argument('<file>', 'a .vfx effect or a .vfxb bundle')
    .requiredOption('--out <file>', 'the .gif or .webm to write', nameEndingIn(...clipFormats))
    .option('--size <WxH>', 'in pixels', imageSize, [640, 360])
    .option('--fps <number>', 'frames a second', numberBetween(1, clipLimits.fps.webm), 25)
    .option('--start <seconds>', '0 unless told, or once a loop is under way', numberBetween(0, clipLimits.seconds))
    .option('--duration <seconds>', 'to the end unless told, or 3 for a loop', numberBetween(0.01, clipLimits.seconds)),
).action(record);
