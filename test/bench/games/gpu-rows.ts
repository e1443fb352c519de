/** Whole 1920×1080 frames on WebGPU, through Dawn in Node, where the driver's work is on the main thread too. */
import type { Backend } from 'kunai-vfx';
import { leastForGpu } from '../../../modules/compiler/forecast/backends';
import { battle, firstSpawns, plainSystems } from './common-loads';
import { callOf, type Race, type Row } from './race';

const lengthOf = ({ flags }: Race) => (flags['dry-run'] ? { warmUp: 5, rounds: 1, frames: 3 } : { rounds: 7 });

const plain = (backend: Backend): Row => ({
  title: `Plain systems of 40 on the ${backend.toUpperCase()} back end`,
  async measure(race) {
    const count = race.count(race.flags['dry-run'] ? 5 : 500);
    const peerCall = callOf('babylonPeer', 'babylonSystems', { count, particles: 40, backend });
    const [own, peer] = await race.play(
      [{ call: plainSystems(race, count, 40, backend) }, { call: peerCall, kind: 'peer' }],
      lengthOf(race),
    );
    return [
      { name: 'Systems', value: count, isCount: true },
      { name: 'Particles', value: own.alive, isCount: true },
      { name: "Babylon's particles", value: peer.alive, isCount: true },
      { name: 'Draws', value: own.draws, isCount: true },
      { name: "Babylon's draws", value: peer.draws, isCount: true },
      { name: 'Dispatches', value: own.dispatches, isCount: true },
      { name: "Host's time, ms", value: own.host },
      { name: 'Whole frame, ms', value: own.whole },
      { name: "Babylon's whole frame, ms", value: peer.whole },
      { name: 'Times as fast as Babylon', value: peer.whole / own.whole, least: 15 },
    ];
  },
});

export const gpuRows: Record<string, Row> = {
  'plain-cpu': plain('cpu'),
  'plain-gpu': plain('gpu'),
  'battle-gpu': {
    title: 'The battle on WebGPU',
    async measure(race) {
      const count = race.count(race.flags['dry-run'] ? 16 : 200);
      const fewer = Math.ceil(count / 4);
      const calls = [battle(race, count, 'gpu'), battle(race, fewer, 'gpu'), battle(race, count, 'cpu')];
      const [all, few, onCpu] = await race.play(
        calls.map((call) => ({ call })),
        lengthOf(race),
      );
      return [
        { name: 'Particles', value: all.alive, isCount: true },
        { name: 'Draws', value: all.draws, isCount: true },
        { name: `Dispatches with ${fewer} instances`, value: few.dispatches, isCount: true },
        { name: `Dispatches with ${count}`, value: all.dispatches, isCount: true },
        // A system that is empty in every instance has no work, and that is more common among few.
        { name: 'Growth of dispatches, times', value: all.dispatches / few.dispatches, most: 1.25, isCount: true },
        { name: "Host's time, ms", value: all.host, most: 8 },
        { name: 'Whole frame, ms', value: all.whole },
        { name: 'Garbage a frame, KB', value: all.kilobytes },
        { name: `Host's time with ${fewer}, ms`, value: few.host },
        { name: "On the CPU back end: host's time, ms", value: onCpu.host },
        { name: 'On the CPU back end: whole frame, ms', value: onCpu.whole },
      ];
    },
  },
  auto: {
    title: 'One system on each back end, around the count from which `auto` picks the GPU',
    async measure(race) {
      const lines = [];
      for (const times of race.flags['dry-run'] ? [0.01] : [0.25, 1, 4]) {
        const particles = times * leastForGpu;
        const calls = (['cpu', 'gpu'] as const).map((backend) => ({ call: plainSystems(race, 1, particles, backend) }));
        const [cpu, gpu] = await race.play(calls, lengthOf(race));
        lines.push(
          { name: `${particles} on the CPU: host's time, ms`, value: cpu.host },
          { name: `${particles} on the GPU: host's time, ms`, value: gpu.host },
        );
      }
      return lines;
    },
  },
  'first-cpu': { title: 'First spawns on WebGPU, CPU back end', measure: (race) => firstSpawns(race, 'cpu', 'webgpu') },
  'first-gpu': { title: 'First spawns on WebGPU, GPU back end', measure: (race) => firstSpawns(race, 'gpu', 'webgpu') },
};
