import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Pose } from '../../../modules/base/pose';
import { type Body, modelBody } from '../../../modules/simulation/dissolve/body';
import { vanishingTimes } from '../../../modules/simulation/dissolve/front';
import { MeshSimulation } from '../../../modules/simulation/dissolve/mesh-simulation';
import { projectFolder } from '../../support/environment';
import { libraryOf } from '../../support/models';
import { effectOf, keys } from '../../support/simulation';

const assets = libraryOf({ 'figure.glb': readFileSync(join(projectFolder, 'assets/models/figure.glb')) });
const atOrigin = new Pose();

it.each([{ shape: 'sphere' }, { shape: 'sphere', invert: true }, { shape: 'noise' }])(
  "poses all that the cut needs of a game's body, and not the rest, with %j",
  async (shape) => {
    const dissolve = {
      ...shape,
      amount: { curve: keys([0, 0], [1, 1]) },
      noiseStrength: 0.2,
      swell: 0.1,
      pull: 0.3,
      pullWidth: 0.15,
    };
    const effect = effectOf([], { meshes: [{ model: 'figure.glb', animation: 'Walk', dissolve }] });
    await assets.load(effect);
    const walking = modelBody(assets.model('figure.glb')!, effect.meshes[0]);
    let moves = 0;
    const [whole, sparing] = [false, true].map((spares) => {
      const pose: Body['pose'] = (into, seconds, effectPose, marks) => {
        const toWorld = walking.pose(into, seconds, effectPose);
        if (spares) marks?.forEach((mark, vertex) => mark || into.positions.fill(NaN, 3 * vertex, 3 * vertex + 3));
        return toWorld;
      };
      const simulation = new MeshSimulation(assets);
      simulation.configure(effect);
      simulation.setBody('Mesh', { rest: walking.rest, countMoves: () => moves, pose });
      simulation.hit('Mesh', [0.2, 1.2, -1], 0, atOrigin);
      return simulation;
    });
    const { patch, mask } = whole.members.get('Mesh')!;
    const { probes, atProbes } = patch.grain;
    let posed = 0;
    const amounts = [0.1, 0.115, 0.3, 0.345, 0.5, 0.485, 0.44, 0.9, 0.2];
    for (const amount of amounts) {
      moves++;
      expect(sparing.edgeOf('', amount, atOrigin)).toEqual(whole.edgeOf('', amount, atOrigin)!.slice());
      const [offsets, { marks, vertices }] = [new Float32Array(patch.reaches.length), patch.zone!];
      patch.writeOffsets(mask.fit(), amount, offsets, 3);
      const [times] = vanishingTimes(mask.fit(), patch.probeReaches, atProbes);
      const seen = [...probes.triangles].flatMap((triangle, i) =>
        times[i] >= amount ? [...patch.posed.indices.subarray(3 * triangle, 3 * triangle + 3)] : [],
      );
      expect(seen.filter((vertex) => offsets[3 * vertex] !== 0 && !marks[vertex])).toEqual([]);
      const isInBand = (probe: number) => times[probe] >= amount && times[probe] < amount + patch.dissolve.edgeWidth;
      expect([...patch.nearProbes.probes].filter(isInBand)).toEqual([...times.keys()].filter(isInBand));
      posed += vertices.length / marks.length / amounts.length;
    }
    expect(posed).toBeLessThan(shape.shape === 'noise' ? 0.9 : 0.6);
  },
);
