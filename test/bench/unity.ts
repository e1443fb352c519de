import { cpus, loadavg } from 'node:os';
import { formatTable } from '../../main/cli/commands/table';
import { describeAdapter, withDevice } from '../support/node-gpu';
import { timeUnityImport } from './unity-import';
import { measureUnityParity } from './unity-parity';

type Say = (text: string) => void;

export async function benchImport(say: Say) {
  const timings = await timeUnityImport();
  const [title, hardware] = ['Unity import', `${cpus()[0].model}, at a load of ${loadavg()[0].toFixed(1)}`];
  const rows = timings.map(({ systems, megabytes, first, milliseconds }) => [
    systems,
    megabytes.toFixed(1),
    first.toFixed(0),
    milliseconds.toFixed(0),
  ]);
  const ratio = timings[1].milliseconds / timings[0].milliseconds;
  say(`\n${title}, on ${hardware}\n${formatTable([['Systems', 'MB', 'first ms', 'best ms'], ...rows])}`);
  say(`Ten times the systems take ${ratio.toFixed(1)} times as long.`);
  return { title, hardware, timings, ratio };
}

export function benchEffects(say: Say, folder: string, steps: number) {
  return withDevice(async (device) => {
    const effects = await measureUnityParity(device, folder, steps);
    const [title, hardware] = [
      `CPU against GPU over ${effects.length} effects of ${steps} steps`,
      describeAdapter(device.adapterInfo),
    ];
    const rows = effects.map(({ file, compared, unmatched, largest, agrees }) => [
      file,
      compared,
      unmatched,
      largest,
      agrees ? 'yes' : 'NO',
    ]);
    say(
      `\n${title}, on ${hardware}\n${formatTable([['', 'compared', 'unmatched ids', 'largest difference', 'agree'], ...rows])}`,
    );
    if (effects.some(({ agrees }) => !agrees)) process.exitCode = 1;
    return { title, hardware, effects };
  });
}
