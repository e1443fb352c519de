/** A system of the hit spark as three.quarks plays it, with its cheapest counterpart of each module. It has no lights. */
import * as three from 'three';
import * as quarks from 'three.quarks';
import { evaluateCurve } from '../../../modules/fields/curves';
import type { Gradient, MinMaxCurve, Rgba } from '../../../modules/fields/values';
import type { System } from '../../../modules/format/effect';

const { ConstantValue, Vector3 } = quarks;
const radians = (degrees: number) => (degrees * Math.PI) / 180;

function valueOf(value: MinMaxCurve, factor = 1) {
  if (typeof value === 'object' && 'min' in value)
    return new quarks.IntervalValue(value.min * factor, value.max * factor);
  return new ConstantValue((value as number) * factor);
}

/** One piece, through the curve's ends and near its thirds. */
function curveOf(value: MinMaxCurve, factor = 1) {
  const [a, b, c, d] = [0, 1, 2, 3].map((third) => factor * evaluateCurve(value, third / 3, 0));
  return new quarks.PiecewiseBezier([[new quarks.Bezier(a, b, c, d), 0]]);
}

function shapeOf({ shape }: System) {
  if (!shape.enabled) return new quarks.PointEmitter();
  if (shape.shapeType === 'sphere') return new quarks.SphereEmitter({ radius: shape.radius });
  return new quarks.ConeEmitter({ radius: shape.radius, angle: radians(shape.angle) });
}

/** A test of the height alone. */
export function floorAt(height: number, bounce: number) {
  const resolve = (position: quarks.Vector3, normal: quarks.Vector3) => {
    if (position.y >= height) return false;
    position.y = height;
    normal.set(0, 1, 0);
    return true;
  };
  return new quarks.ApplyCollision({ resolve }, bounce);
}

function behaviorsOf(system: System, floor: number): quarks.Behavior[] {
  const { main, limitVelocityOverLifetime: limit, sizeOverLifetime, noise, collision } = system;
  const sheet = system.textureSheetAnimation;
  const { colors, alphas } = (system.colorOverLifetime.color as { gradient: Gradient }).gradient;
  const gradient = new quarks.Gradient(
    colors.map(({ color, time }) => [new Vector3(...color), time]),
    alphas.map(({ alpha, time }) => [alpha, time]),
  );
  return [
    main.gravityModifier !== 0 && new quarks.ApplyForce(new Vector3(0, -1, 0), valueOf(main.gravityModifier, 9.81)),
    limit.enabled && new quarks.LimitSpeedOverLife(valueOf(limit.limit), limit.dampen),
    new quarks.ColorOverLife(gradient),
    sizeOverLifetime.enabled && new quarks.SizeOverLife(curveOf(sizeOverLifetime.size)),
    noise.enabled && new quarks.Noise(valueOf(noise.frequency), valueOf(noise.strength)),
    collision.enabled && floorAt(floor, collision.bounce as number),
    sheet.enabled &&
      typeof sheet.frameOverTime !== 'number' &&
      new quarks.FrameOverLife(curveOf(sheet.frameOverTime, sheet.numTilesX * sheet.numTilesY)),
  ].flatMap((behavior) => behavior || []);
}

/** Systems with one texture get one material, so that they share a batch. */
const materials = new Map<string, three.Material>();

function materialOf({ material: { texture, blend } }: System) {
  const blending = blend === 'additive' ? three.AdditiveBlending : three.NormalBlending;
  if (!materials.has(texture))
    materials.set(texture, new three.MeshBasicMaterial({ blending, transparent: true, map: new three.Texture() }));
  return materials.get(texture)!;
}

export function quarksSystem(system: System, floor: number): quarks.ParticleSystem {
  const { main, emission, renderer, textureSheetAnimation: sheet } = system;
  const stretch = {
    renderMode: quarks.RenderMode.StretchedBillBoard,
    rendererEmitterSettings: { speedFactor: renderer.velocityScale, lengthFactor: renderer.lengthScale },
  };
  return new quarks.ParticleSystem({
    duration: main.duration,
    looping: main.loop,
    worldSpace: main.simulationSpace === 'world',
    shape: shapeOf(system),
    startLife: valueOf(main.startLifetime),
    startSpeed: valueOf(main.startSpeed),
    startSize: valueOf(main.startSize),
    startRotation: valueOf(main.startRotation, radians(1)),
    startColor: new quarks.ConstantColor(new quarks.Vector4(...(main.startColor as Rgba))),
    emissionOverTime: valueOf(emission.rateOverTime),
    emissionBursts: emission.bursts.map(({ time, count, probability }) => ({
      ...{ time, probability, count: valueOf(count) },
      ...{ cycle: 1, interval: 0 },
    })),
    material: materialOf(system),
    behaviors: behaviorsOf(system, floor),
    ...(sheet.enabled && { uTileCount: sheet.numTilesX, vTileCount: sheet.numTilesY }),
    ...(renderer.renderMode === 'stretch' && stretch),
  });
}
