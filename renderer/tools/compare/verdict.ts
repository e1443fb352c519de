import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import { compareSystems, type SystemComparison } from '../../../modules/simulation/compare';

/** Each particle read back becomes an object, and more than this would hold up the window for seconds. */
export const mostParticlesRead = 200_000;

export interface SystemVerdict {
  readonly name: string;
  readonly alive: readonly [cpu: number, gpu: number];
  /** Absent where only the counts were read. */
  readonly particles?: SystemComparison;
  readonly agrees: boolean;
}

export interface Verdict {
  readonly time: number;
  readonly countsOnly: boolean;
  readonly systems: readonly SystemVerdict[];
}

type Readable = Pick<ToolInstance, 'time' | 'alive' | 'read'>;

export async function readVerdict(cpu: Readable, gpu: Readable): Promise<Verdict> {
  const { time } = cpu;
  const countsOnly = cpu.alive > mostParticlesRead;
  const [first, second] = await Promise.all([cpu, gpu].map((side) => side.read(countsOnly ? 'counts' : 'particles')));
  const systems = first.map((one, i): SystemVerdict => {
    const other = second[i];
    const particles = countsOnly ? undefined : compareSystems(one, other);
    const agrees = particles?.agrees ?? (one.alive === other.alive && one.born === other.born);
    return { name: one.name, alive: [one.alive, other.alive], particles, agrees };
  });
  return { time, countsOnly, systems };
}

export function verdictText({ time, countsOnly, systems }: Verdict): string {
  const at = `At ${time.toFixed(2)} s`;
  const differing = systems.filter(({ agrees }) => !agrees).length;
  const alive = systems.reduce((sum, system) => sum + system.alive[0], 0);
  const particles = `${alive.toLocaleString('en-US')} ${alive === 1 ? 'particle' : 'particles'}`;
  if (differing > 0) return `${at} the back ends differ in ${differing} of ${systems.length} systems.`;
  if (alive === 0) return `${at} nothing is alive on either back end.`;
  if (!countsOnly) return `${at} the back ends agree on ${particles}.`;
  return `${at} both count ${particles}. Above ${mostParticlesRead.toLocaleString('en-US')}, only counts are compared.`;
}
