import { basename, dirname, extname, resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { EffectError } from '../../../modules/base/effect-error';
import type { CaptureJob } from '../../../modules/protocol/capture-job';
import { Capturer } from '../../server/capture/capturer';
import { sourceOf } from '../../workspace/files/asset-reader';
import { printable } from '../../workspace/files/file-error';
import { sourceFiles } from '../../workspace/files/used-files';
import { spareSources, writeOutputs } from '../../workspace/files/write-outputs';
import { allowOption, requireConsent } from './consent';
import { backendOption, choiceOption, imageSize, numberBetween, seedOption, threeNumbers, timeOption } from './options';
import { setOption, variantOption } from './parameter-options';
import { loadEffectFile } from './play';
import { signalOption } from './signal-option';

/** Also keeps a slip of the keyboard from overwriting the effect. */
function pngPath(text: string): string {
  if (extname(text).toLowerCase() !== '.png') throw new InvalidArgumentError('Expected a name that ends in .png.');
  return text;
}

type Options = Omit<CaptureJob, 'effect'> & {
  out: string;
  allow?: string[];
  seed?: number;
  hills?: boolean;
  props?: boolean;
  overdraw?: boolean;
};

async function render(
  file: string,
  { out, allow, hills = false, props = false, overdraw = false, ...options }: Options,
): Promise<void> {
  const effect = await loadEffectFile(file, options);
  if (options.backend === 'gpu' && options.api === 'webgl2') {
    throw new EffectError('--backend gpu needs --api webgpu: WebGL2 has no compute shaders.');
  }
  if (options.camera && String(options.camera) === String(options.target)) {
    throw new EffectError('--camera and --target are the same point, which gives no direction to look in.');
  }
  const source = await sourceOf(effect, file);
  await requireConsent(source, allow);
  const sources = await sourceFiles(source);
  // Before the wait for a browser.
  await spareSources(sources, [out]);
  const capturer = await Capturer.start();
  try {
    const {
      png,
      warnings,
      overdraw: counts,
    } = await capturer.capture({ ...options, effect, view: { hills, props, overdraw } }, resolve(file));
    if (counts) console.log(`Overdraw: mean ${counts.mean.toFixed(2)}, peak ${counts.peak}`);
    for (const warning of warnings) console.error(printable(`${file}: ${warning}`));
    await writeOutputs(dirname(out), new Map([[basename(out), png]]), true, sources);
  } finally {
    await capturer.close();
  }
}

export const renderCommand = new Command('render')
  .description('draw one frame of an effect to a PNG')
  .argument('<file>', 'a .vfx effect or a .vfxb bundle')
  .addOption(timeOption())
  .requiredOption('--out <file>', 'the PNG to write', pngPath)
  .option('--size <WxH>', 'in pixels', imageSize, [800, 600])
  .addOption(backendOption())
  .addOption(choiceOption('--api <name>', 'WebGPU if there is one, unless told', ['webgpu', 'webgl2']))
  .addOption(seedOption())
  .addOption(variantOption())
  .addOption(setOption())
  .addOption(signalOption())
  .option('--camera <x,y,z>', 'where the camera stands; it frames the effect unless told', threeNumbers())
  .option('--target <x,y,z>', 'what the camera looks at; the middle of the effect unless told', threeNumbers())
  .option('--fov <degrees>', 'the vertical field of view, 45 unless told', numberBetween(1, 179))
  .option('--near <metres>', 'the near plane, 0.1 unless told', numberBetween(0.0001, 1000))
  .option('--background <r,g,b>', 'sRGB, from 0 to 1', threeNumbers(0, 1))
  .option('--raw', 'leaves out ground, grid, bloom and tone mapping')
  .option('--hills', 'makes the ground uneven')
  .option('--props', 'adds a pillar, a crate and a ball')
  .option('--overdraw', 'draws a heat map of how often each pixel is shaded, and prints the mean and peak')
  .addOption(allowOption())
  .action(render);
