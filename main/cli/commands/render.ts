import { resolve } from 'node:path';
import { Command } from 'commander';
import { imageSize, timeOption } from './options';
import { addShotOptions, nameEndingIn, shoot, type ShotFlags } from './shot-options';

function render(file: string, flags: ShotFlags & { time: number }): Promise<void> {
  return shoot(file, flags, async (capturer, job) => {
    const { png, warnings, overdraw } = await capturer.capture({ ...job, time: flags.time }, resolve(file));
    if (overdraw) console.log(`Overdraw: mean ${overdraw.mean.toFixed(2)}, peak ${overdraw.peak}`);
    return { bytes: png, warnings };
  });
}

export const renderCommand = addShotOptions(
  new Command('render')
    .description('draw one frame of an effect to a PNG')
    .argument('<file>', 'a .vfx effect or a .vfxb bundle')
    .addOption(timeOption())
    .requiredOption('--out <file>', 'the PNG to write', nameEndingIn('png'))
    .option('--size <WxH>', 'in pixels', imageSize, [800, 600]),
).action(render);
