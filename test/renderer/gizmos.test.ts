import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, describe, expect, it } from 'vitest';
import { AssetLibrary } from '../../modules/simulation/asset-library';
import { babylonModels } from '../../modules/babylon/models/babylon-models';
import { fields as shapeFields } from '../../modules/stack/shape/fields';
import { EffectDocument } from '../../renderer/document/effect-document';
import { knobHandles, spacedOut } from '../../renderer/viewport/gizmos/knob-handles';
import { axes, transformed } from '../../renderer/viewport/gizmos/vectors';
import { type Part, partsOf, turnOf, within } from '../../renderer/viewport/gizmos/parts';
import { pathOf, pixelOf, rayAt } from '../../renderer/viewport/gizmos/projection';
import { centreOf, rotated, type Tool, toolHandles } from '../../renderer/viewport/gizmos/tool-handles';
import { Lens } from '../../renderer/viewport/preview/lens';
import { burstOf, effectOf, expectClose, Player } from '../support/simulation';

const scene = new Scene(new NullEngine({ renderWidth: 800, renderHeight: 600 } as any));
afterAll(() => scene.getEngine().dispose());
const assets = new AssetLibrary(() => Promise.reject(new Error('no files')), babylonModels);

function lensFrom(alpha: number, beta: number) {
  const lens = new Lens();
  const camera = new ArcRotateCamera('camera', alpha, beta, 12, Vector3.Zero(), scene);
  lens.follow(camera, { width: 800, height: 600 }, Matrix.Identity());
  return lens;
}
const lens = lensFrom(-0.9, 1);
const rayTo = (point: Vector3, from = lens) => rayAt(from, pixelOf(from, point)!);

/** A child under a parent that is moved, turned and stretched. */
function nested(child: object) {
  const transform = { position: [0.5, 0.2, -0.3], rotation: [10, 25, -15], scale: [1.5, 0.8, 1.2] };
  const document = new EffectDocument(effectOf({ name: 'Parent', transform, children: [child] }));
  document.select(['systems', 0, 'children', 0]);
  const part = (label: string) => partsOf(document, Matrix.Identity(), assets).find((each) => each.label === label)!;
  return { document, part };
}

const outlineOf = ({ outline, parent, values }: Part) =>
  transformed([...outline.lines, ...(outline.faint ?? [])], within(parent, values).toWorld).flat();

describe('outlines', () => {
  const types = shapeFields.shapeType.options.filter((type) => type !== 'dissolveEdge');
  const cases = types.map((shapeType, i) => [shapeType, ['local', 'hierarchy', 'shape'][i % 3]]);

  it.each(cases)('of a %s reach as far as its births, with %s scaling', async (shapeType, scalingMode) => {
    const { document, part } = nested({
      transform: { position: [1, 0, 0.5], rotation: [-40, 0, 30], scale: [1, 1.4, 0.7] },
      main: { scalingMode, startSpeed: 0, maxParticles: 20_000 },
      emission: burstOf(20_000),
      shape: {
        ...{ shapeType, mesh: 'builtin:box', radius: 0.8, length: 1.5, arc: 250, radiusThickness: 0 },
        ...{ position: [0.3, -0.2, 0.1], rotation: [20, 50, 0], scale: [1.2, 0.7, 1] },
      },
    });
    const player = new Player(document.effect, { assets });
    player.play();
    const born = (await player.run(1).particles(1)).map(({ position }) => new Vector3(...position));
    player.dispose();

    const shape = part('Shape');
    const toShape = Matrix.Invert(within(shape.parent, shape.values).toWorld);
    const bounds = (points: Vector3[]) => {
      const local = points.map((point) => Vector3.TransformCoordinates(point, toShape));
      return axes.flatMap((axis) => [Math.min, Math.max].map((end) => end(...local.map((point) => point.dot(axis)))));
    };
    // Without the hints, and the part of a plain cone that shows only its angle.
    const { lines, faint } = shape.outline;
    const walls = shapeType === 'cone' ? [lines[0]] : lines.length > 0 ? lines : faint!;
    expectClose(bounds(outlineOf({ ...shape, outline: { lines: walls } })), bounds(born), 0.03);
  });

  it("of colliders lie in the effect's space and follow its flight, and modules that are off have none", () => {
    const colliders = [{ shape: 'sphere', position: [0, 0, 2], radius: 0.5 }];
    const { document } = nested({ collision: { colliders }, trigger: { enabled: false, colliders } });
    const parts = partsOf(document, Matrix.RotationY(Math.PI / 2).multiply(Matrix.Translation(0, 1, 0)));
    expect(parts.map(({ label }) => label)).toEqual(['System', 'Collider 1']);
    for (const point of outlineOf(parts[1])) expect(Vector3.Distance(point, new Vector3(2, 1, 0))).toBeCloseTo(0.5);
  });

  it('are cut where they pass behind the eye', () => {
    const behind = lens.eye.scale(2).add(Vector3.Up());
    const [, y] = /^M400\.0,300\.0L[-\d.]+,([-\d.]+)$/.exec(pathOf(lens, [[Vector3.Zero(), behind]]))!;
    expect(Number(y)).toBeLessThan(0);
    expect(pathOf(lens, [[behind, behind.scale(2)]])).toBe('');
  });
});

describe('handles', () => {
  const toolHandle = (tool: Tool, part: Part, label: string, from = lens) =>
    toolHandles(tool, part, from).find((handle) => handle.label === label)!;

  it.each([
    ['Shape radius −X', { shape: { shapeType: 'sphere' } }, 'radius', 1.6],
    ['Shape angle +X', { shape: { shapeType: 'cone' } }, 'angle', 60],
    ['Shape arc', { shape: { shapeType: 'circle', rotation: [90, 0, 0] } }, 'arc', 250],
    ['Shape length', { shape: { shapeType: 'coneVolume', length: 1, scale: [1, 1, 2] } }, 'length', 1.7],
    ['Shape donut radius', { shape: { shapeType: 'donut' } }, 'donutRadius', 0.7],
    ['Shape scale +Y', { shape: { shapeType: 'box', scale: [2, 3, 1] } }, 'scale', [2, 1, 1]],
    ['Collider 1 size −Z', { collision: { colliders: [{ shape: 'box', rotation: [0, 20, 0] }] } }, 'size', [1, 1, 3]],
    ['Trigger 1 height +Y', { trigger: { colliders: [{ shape: 'capsule' }] } }, 'height', 3.5],
    ['Force field 1 end range +Z', { externalForces: { forceFields: [{ shape: 'box' }] } }, 'endRange', 2.2],
  ])('%s follows the pointer', (label, system, name, target) => {
    const { document, part } = nested({ ...system, main: { scalingMode: 'hierarchy' } });
    const owner = () => part(/^Shape|^.*? 1/.exec(label)![0]);
    const knob = () => knobHandles(owner(), lens).find((handle) => handle.label === label)!;
    const valueAt = knob().grab(rayTo(knob().points[0]));
    document.setField([...owner().path, name], owner().fields[name], target);
    expectClose([valueAt(rayTo(knob().points[0]), false)].flat() as number[], [target].flat(), 0.011);
  });

  it('shows one knob, which can grow it, on a shape of no size', () => {
    const knobs = knobHandles(nested({ shape: { shapeType: 'sphere', radius: 0.001 } }).part('Shape'), lens);
    expect(spacedOut(knobs, lens).map(({ name }) => name)).toEqual(['radius']);
    expect(spacedOut(knobs, lens, 'Shape arc').map(({ name }) => name)).toEqual(['radius', 'arc']);
  });

  it('stops a size at zero', () => {
    const shape = nested({ shape: { shapeType: 'box' } }).part('Shape');
    const knob = knobHandles(shape, lens).find(({ label }) => label === 'Shape scale +X')!;
    const beyond = Vector3.Lerp(knob.points[0], centreOf(shape), 3);
    expect(knob.grab(rayTo(knob.points[0]))(rayTo(beyond), false)).toEqual([0, 1, 1]);
  });

  it("moves along the parent's axes, in its units, and snaps", () => {
    const system = nested({ transform: { position: [0.123456, 0, 0], rotation: [0, 70, 0] } }).part('System');
    const dragged = (label: string, by: Vector3, snaps = false) => {
      const { points, grab } = toolHandle('move', system, label);
      return grab(rayTo(points[1]))(rayTo(points[1].add(Vector3.TransformNormal(by, system.parent.toWorld))), snaps);
    };
    expect(dragged('System move Y', new Vector3(0, 1.3, 0))).toEqual([0.123456, 1.3, 0]);
    expect(dragged('System move XZ', new Vector3(1, 0, -0.6), true)).toEqual([1, 0, -0.5]);
  });

  it('leaves out an arrow that points at the eye', () => {
    const [system] = partsOf(new EffectDocument(effectOf({})), Matrix.Identity());
    const labels = toolHandles('move', system, lensFrom(-Math.PI / 2, Math.PI / 2)).map(({ label }) => label);
    expect(labels).toEqual(['System move XY', 'System move X', 'System move Y']);
  });

  it('turns with the pointer past a whole turn, and by sliding on a ring that is edge-on', () => {
    const [system] = partsOf(new EffectDocument(effectOf({})), Matrix.Identity());
    const turned = (degrees: number) => axes[2].applyRotationQuaternion(turnOf([0, degrees, 0]));
    const valueAt = toolHandle('rotate', system, 'System rotate Y').grab(rayTo(turned(0)));
    expect([130, 260, 392].map((degrees) => valueAt(rayTo(turned(degrees)), true)).at(-1)).toEqual([0, 390, 0]);

    const level = lensFrom(Math.PI / 2, Math.PI / 2);
    const { points, grab } = toolHandle('rotate', system, 'System rotate Y', level);
    const front = turned(0).scale(points[0].length());
    const slid = front.add(axes[0].scale((front.length() * Math.PI) / 6));
    expect(grab(rayTo(front, level))(rayTo(slid, level), true)).toEqual([0, 30, 0]);
  });

  it.each([[[20, 50, -30]], [[-90, 0, 0]], [[90, 10, 40]]] as const)("turns %j about the parent's axes", (start) => {
    for (const [index, axis] of axes.entries()) {
      const wanted = Quaternion.RotationAxis(axis, Math.PI / 5).multiply(turnOf(start));
      expect(Math.abs(turnOf(rotated(start, index, 36) as any).dot(wanted))).toBeCloseTo(1, 6);
    }
  });

  it('keeps the angles plain when a turn passes 90°', () => {
    expect(rotated([-90, 0, 0], 0, -30)).toEqual([-120, 0, 0]);
  });

  it('doubles a scale over the length of its lever, and brings one back from zero', () => {
    const system = nested({ transform: { scale: [3, 0, 1] } }).part('System');
    const pulled = (label: string) => {
      const { points, grab } = toolHandle('scale', system, label);
      return grab(rayTo(points[1]))(rayTo(Vector3.Lerp(centreOf(system), points[1], 2)), false);
    };
    expect([pulled('System scale X'), pulled('System scale Y')]).toEqual([
      [6, 0, 1],
      [3, 1, 1],
    ]);
  });
});
