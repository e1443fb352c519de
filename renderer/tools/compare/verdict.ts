import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import { compareSystems, quantities, type SystemComparison } from '../../../modules/simulation/compare';
import type { SystemState } from '../../../modules/simulation/results';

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

const sumOf = <Item>(items: readonly Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

function merged(all: readonly SystemComparison[]): SystemComparison {
  const largest = quantities.map((name) => [name, Math.max(...all.map(({ largest }) => largest[name]))]);
  return {
    unmatched: sumOf(all, ({ unmatched }) => unmatched),
    apart: sumOf(all, ({ apart }) => apart),
    largest: Object.fromEntries(largest),
    agrees: all.every(({ agrees }) => agrees),
  };
}

/** Each instance is compared with its twin, and each system's figures are for all the instances. */
export async function readVerdict(cpu: readonly Readable[], gpu: readonly Readable[]): Promise<Verdict> {
  const [{ time }] = cpu;
  const countsOnly = sumOf(cpu, ({ alive }) => alive) > mostParticlesRead;
  const read = (side: readonly Readable[]): Promise<SystemState[][]> =>
    Promise.all(side.map((instance) => instance.read(countsOnly ? 'counts' : 'particles')));
  const [first, second] = await Promise.all([read(cpu), read(gpu)]);
  const systems = first[0].map(({ name }, i): SystemVerdict => {
    const twins = first.map((states, instance) => [states[i], second[instance][i]] as const);
    const particles = countsOnly ? undefined : merged(twins.map((pair) => compareSystems(...pair)));
    const agrees =
      particles?.agrees ?? twins.every(([one, other]) => one.alive === other.alive && one.born === other.born);
    const aliveOn = (side: number): number => sumOf(twins, (pair) => pair[side].alive);
    return { name, alive: [aliveOn(0), aliveOn(1)], particles, agrees };
  });
  return { time, countsOnly, systems };
}

export function verdictText({ time, countsOnly, systems }: Verdict): string {
  const at = `At ${time.toFixed(2)} s`;
  const differing = systems.filter(({ agrees }) => !agrees).length;
  const alive = sumOf(systems, (system) => system.alive[0]);
  const particles = `${alive.toLocaleString('en-US')} ${alive === 1 ? 'particle' : 'particles'}`;
  if (differing > 0) return `${at} the back ends differ in ${differing} of ${systems.length} systems.`;
  if (alive === 0) return `${at} nothing is alive on either back end.`;
  if (!countsOnly) return `${at} the back ends agree on ${particles}.`;
  return `${at} both count ${particles}. Above ${mostParticlesRead.toLocaleString('en-US')}, only counts are compared.`;
}
