import { describe, expect, it } from 'vitest';
import { unboundedFindings, unboundedNotes } from '../../../../modules/authoring/check/bounds-findings';
import { draftFindings } from '../../../../modules/authoring/check/draft-findings';
import type { Evidence } from '../../../../modules/authoring/check/finding';
import { withDraft } from '../../../../modules/fields/expressions/drafts';
import { allSystems } from '../../../../modules/format/effect';
import { effectOf, expectClose, single, useSimulations } from '../../../support/simulation';

const { play } = useSimulations();

/** These findings go by the settings alone. */
function evidenceOf(system: object, top?: object): Evidence {
  const effect = effectOf(system, top);
  const systems = allSystems(effect).map((placed) => ({ ...placed, name: placed.system.name }));
  return { effect, systems } as unknown as Evidence;
}

describe('an effect that is never culled', () => {
  const floor = { colliders: [{}] };

  it.each<[string, object]>([
    ['script moves', { script: { update: 'velocity.y += dt' } }],
    ['custom space', { main: { simulationSpace: 'custom' } }],
    ['ring buffer', { main: { ringBufferMode: 'pauseUntilReplaced' } }],
    ["game's colliders", { collision: { type: 'world' } }],
    ['speed particles up', { collision: { ...floor, bounce: 1.5 } }],
    ['no Dampen', { collision: floor, noise: {} }],
    ['out of orbit', { velocityOverLifetime: { orbitalY: 90 }, limitVelocityOverLifetime: {} }],
    ['homing target', { homing: {}, renderer: { renderMode: 'stretch', velocityScale: 0.1 } }],
    ['draws a model file', { renderer: { renderMode: 'mesh', model: 'rock.glb' } }],
    ['emits from a model file', { shape: { shapeType: 'mesh', mesh: 'rock.glb' } }],
  ])('is told why, until it states its bounds: %s', (cause, system: any) => {
    const children = [{ name: 'Child' }];
    const whole = { name: 'Cause', ...system, children, subEmitters: { subEmitters: [{ emitter: 'Child' }] } };
    expect(unboundedFindings(evidenceOf(whole))).toMatchObject([
      { kind: 'unbounded', subjects: [{ name: 'Cause' }], message: expect.stringContaining(cause) },
    ]);
    expect(unboundedFindings(evidenceOf({ ...whole, script: { ...system.script, bounds: 5 } }))).toEqual([]);
  });

  it('gets a note where it emits from a dissolve', () => {
    const evidence = evidenceOf({ shape: { shapeType: 'dissolveEdge' } }, { meshes: [{}] });
    expect([unboundedFindings(evidence), unboundedNotes(evidence).length]).toEqual([[], 1]);
  });
});

it('plays the last valid text in place of an unfinished one, and names its field', async () => {
  const startSpeed = { expression: withDraft('3', `3 * (${'x'.repeat(5000)}`) };
  const system = single({ startSpeed }, { script: { birth: withDraft('', 'kill(') } });
  const [{ velocity }] = await play('cpu', system).run(1).particles();
  expectClose(velocity, [0, 0, 3]);
  expect(draftFindings(evidenceOf(system)).map(({ message }) => message.split(' has ')[0])).toEqual([
    'Main › Start Speed',
    'Script › Birth',
  ]);
  expect(() => effectOf(single({ startSpeed: { expression: withDraft('3', 'x'.repeat(70_000)) } }))).toThrow('65536');
});
