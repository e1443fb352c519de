/** Draw records with no scene, as a system that is drawn alone writes them. */
import { type DrawRecord, ownRecordOf } from '../../modules/compiler/draw-record';
import { mostSharedRecords, writeRecords } from '../../modules/simulation/draw-list';
import type { EffectSimulation } from '../../modules/simulation/effect-simulation';
import { ParticleSort, type Viewpoint } from '../../modules/simulation/sorting/particle-sort';
import { trailCode } from '../../modules/simulation/trail-code';

const ahead = { position: [0, 0, 0], forward: [0, 0, 1] };

/** `fill` writes one system's particles, or its trails, into `records` afresh. */
export function recorderOf(simulation: EffectSimulation, index = 0, isTrail = false, viewpoint: Viewpoint = ahead) {
  const system = simulation.systems[index];
  const { program, executor } = system;
  const { main, renderer } = system.system;
  const leavesLooks = system.plan.placement.backend === 'cpu' && main.maxParticles > mostSharedRecords;
  const layout = isTrail ? trailCode.code.segmentRecordOf(program) : ownRecordOf(program, system.system, leavesLooks);
  const sort = renderer.sortMode === 'none' ? undefined : new ParticleSort(system);
  const records = executor.createStream('records', layout.words);
  return {
    layout,
    records,
    fill() {
      simulation.frame.prepareToDraw();
      records.clear();
      writeRecords(system, isTrail, layout.kernel, sort, viewpoint, records, 1);
    },
    dispose: () => [records, sort].forEach((part) => part?.dispose()),
  };
}

export async function recordsOf(...what: Parameters<typeof recorderOf>) {
  what[0].frame.locate();
  const { layout, records, fill, dispose } = recorderOf(...what);
  fill();
  const words = (await records.read()).slice();
  dispose();
  return { layout, words };
}

const asFloat = (bits: number) => new Float32Array(Int32Array.of(bits).buffer)[0];

/** The parts of the record that begins at a word, by their names. */
export function partsAt({ parts }: DrawRecord, all: Int32Array, start: number) {
  const read = ({ words, packing }: DrawRecord['parts'][number]) =>
    words.flatMap((word) => {
      const bits = all[start + word];
      if (packing === 'shares') return [(bits & 0xffff) / 0xffff, (bits >>> 16) / 0xffff];
      return asFloat(packing === 'rough' ? bits & ~0xfff : bits);
    });
  return Object.fromEntries(parts.map((part) => [part.name, read(part)]));
}
