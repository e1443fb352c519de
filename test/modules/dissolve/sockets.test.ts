import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findClip } from '../../../modules/assets/assets';
import { Pose } from '../../../modules/base/pose';
import { meshSeconds } from '../../../modules/simulation/dissolve/seconds';
import { projectFolder } from '../../support/environment';
import { libraryOf } from '../../support/models';
import { effectOf, expectClose, useSimulations } from '../../support/simulation';

const simulations = useSimulations();
const assets = libraryOf({ 'sword.glb': readFileSync(join(projectFolder, 'assets/models/sword.glb')) });

const holding = (socket: object = {}) => ({
  parameters: [{ name: 'tip', type: 'point', default: [7, 8, 9] }],
  meshes: [
    {
      model: 'sword.glb',
      animation: 'Swing',
      transform: { position: [0, 0, 2], rotation: [0, 90, 0] },
      sockets: [{ point: 'tip', bone: 'Sword', position: [0, 1, 0], ...socket }],
    },
  ],
});

async function play(top: object, options: object = {}) {
  await assets.load(effectOf({}, top));
  return simulations.play('cpu', {}, top, { assets, locate: ({ values }) => (values[0] = 10), ...options });
}

it.each([false, true])("a socket's point stays on the point of the sword (right-handed: %s)", async (rightHanded) => {
  const player = await play(holding(), { rightHanded });
  const swing = findClip(assets.model('sword.glb')!, 'Swing')!;
  const heights = assets.model('sword.glb')!.rest.positions.filter((_, i) => i % 3 === 1);
  const highest = 3 * heights.indexOf(Math.max(...heights));
  const placement = Pose.of(player.effect.meshes[0].transform);
  const effectPose = new Pose();
  effectPose.values[0] = 10;
  if (rightHanded) effectPose.mirror().flipZ();
  for (let frame = 0; frame < 40; frame++) {
    player.advance(1 / 45);
    const vertex = Float64Array.from(
      swing.poseAt(meshSeconds(player.frame.state)).positions.slice(highest, highest + 3),
    );
    for (const pose of [placement, effectPose]) pose.transformPoint(vertex);
    expectClose(player.frame.timeline.parameters!.get('tip') as never, [...vertex], 0.01);
  }
});

it("gives way to the game's value, and to the default if the bone is missing", async () => {
  const player = await play(holding());
  player.setParameter('tip', [1, 2, 3]);
  expect(player.run(3).frame.timeline.parameters!.get('tip')).toEqual([1, 2, 3]);

  const lost = await play(holding({ bone: 'Axe' }));
  expect(lost.run(3).frame.timeline.parameters!.get('tip')).toEqual([17, 8, 9]);
  expect(assets.warningsFor(lost.effect)[0].message).toMatch(
    /^Bone not found. sword.glb: it has no "Axe". It has Hips,/,
  );
  expect(() => effectOf({}, holding({ point: 'hilt' }))).toThrow(/sockets.*there is no point parameter named "hilt"/);
});
