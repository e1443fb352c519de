/** What `render` and `record` share: how the effect is played and seen, and the guards round the file that they write. */
import { basename, dirname, extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { EffectError } from '../../../modules/base/effect-error';
import type { ShotJob } from '../../../modules/protocol/capture-job';
import { pathFields, type PathSettings } from '../../../modules/protocol/path-settings';
import { viewFields, type ViewSettings } from '../../../modules/protocol/view-settings';
import { Capturer } from '../../server/capture/capturer';
import { sourceOf } from '../../workspace/files/asset-reader';
import { printable } from '../../workspace/files/file-error';
import { sourceFiles } from '../../workspace/files/used-files';
import { spareSources, writeOutputs } from '../../workspace/files/write-outputs';
import { allowOption, requireConsent } from './consent';
import { backendOption, choiceOption, numberBetween, seedOption, threeNumbers } from './options';
import { setOption, variantOption } from './parameter-options';
import { loadEffectFile } from './play';
import { addSetupOptions, loadSetup, type SetupFlags } from './setup-options';
import { signalOption } from './signal-option';

export interface ShotFlags extends Omit<ShotJob, 'effect' | 'path' | 'view' | 'setup'>, SetupFlags {
  readonly out: string;
  readonly allow?: string[];
  readonly seed?: number;
  readonly path?: PathSettings['path'];
  readonly look?: ViewSettings['look'];
  readonly ground: boolean;
  readonly hills?: boolean;
  readonly props?: boolean;
  readonly overdraw?: boolean;
}

/** Also keeps a slip of the keyboard from overwriting the effect. */
export function nameEndingIn(...extensions: readonly string[]): (text: string) => string {
  return (text) => {
    if (extensions.includes(extname(text).slice(1).toLowerCase())) return text;
    throw new InvalidArgumentError(`Expected a name that ends in .${extensions.join(' or .')}.`);
  };
}

const lookNames = 'studio, daylight or no-hdr';

function lookNamed(text: string): ViewSettings['look'] {
  const look = viewFields.look.options.find((name) => name.toLowerCase() === text.toLowerCase().replace(/[\s_-]/g, ''));
  if (look) return look;
  throw new InvalidArgumentError(`Expected ${lookNames}.`);
}

export function addShotOptions(command: Command): Command {
  command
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
    .addOption(
      choiceOption('--path <name>', 'flies the effect; auto does if it emits by distance', pathFields.path.options),
    )
    .option('--look <name>', `${lookNames}; studio unless told`, lookNamed)
    .option('--background <r,g,b>', 'sRGB, from 0 to 1', threeNumbers(0, 1))
    .option('--raw', 'leaves out ground, grid, bloom and tone mapping')
    .option('--no-ground', 'leaves out the floor, which hides what is under it')
    .option('--hills', 'makes the ground uneven')
    .option('--props', 'adds a pillar, a crate and a ball')
    .option('--overdraw', 'draws a heat map of how often each pixel is shaded');
  return addSetupOptions(command).addOption(allowOption());
}

/** `time` is the latest that is played. `take` draws the job, and what it gives is written to `--out`. */
export async function shoot(
  file: string,
  flags: ShotFlags & { time: number },
  take: (capturer: Capturer, job: ShotJob) => Promise<{ bytes: Uint8Array; warnings: readonly string[] }>,
): Promise<void> {
  const { out, allow, path = 'auto', look = 'studio', ground, hills = false, props = false, overdraw = false } = flags;
  const effect = await loadEffectFile(file, flags);
  if (flags.backend === 'gpu' && flags.api === 'webgl2') {
    throw new EffectError('--backend gpu needs --api webgpu: WebGL2 has no compute shaders.');
  }
  if (flags.camera && String(flags.camera) === String(flags.target)) {
    throw new EffectError('--camera and --target are the same point, which gives no direction to look in.');
  }
  const source = await sourceOf(effect, file);
  await requireConsent(source, allow);
  const { setup, camera, sources: scenery } = await loadSetup(file, flags, allow);
  if (flags.pixelsPerMeter && (flags.camera || flags.target))
    throw new EffectError(
      '--pixels-per-meter looks at the origin from the front, so it takes no --camera or --target.',
    );
  const sources = [...(await sourceFiles(source)), ...scenery];
  // Before the wait for a browser.
  await spareSources(sources, [out]);
  const capturer = await Capturer.start();
  try {
    const job: ShotJob = {
      ...(camera && { camera: camera.position, target: camera.target, fov: camera.fov }),
      ...flags,
      effect,
      setup: flags.camera || flags.target ? { ...setup, projection: 'perspective' } : setup,
      path: { path },
      view: { look, ground, hills, props, overdraw },
    };
    const { bytes, warnings } = await take(capturer, job);
    for (const warning of warnings) console.error(printable(`${file}: ${warning}`));
    await writeOutputs(dirname(out), new Map([[basename(out), bytes]]), true, sources);
  } finally {
    await capturer.close();
  }
}
