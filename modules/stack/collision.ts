import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, number, toggle } from '../fields/fields';
import { least, most } from '../fields/curve-range';
import { defineModule } from './module';
import { colliderFields, colliderList } from './world';
import { everyLayer, same } from './unity-layout';
import { listGizmos } from './gizmos/gizmo';
import { colliderOutline } from './gizmos/world-outlines';

/** w′ = (1 − dampen)·(w_tangent − bounce·w_normal), at the first surface on the particle's path. */
export const collision = defineModule({
  title: doc('Collision'),
  help: doc(
    'Bounces particles off planes, spheres, boxes, capsules and height fields. It is swept, so nothing passes through.',
  ),
  notes: editorOnly([
    'A particle is a ball. Against a box it is taken as a cube, so it meets edges a little early.',
    'One that overlaps a surface, or lies behind a plane, is put on it unless it is moving away. One whose centre is inside any other collider leaves freely.',
    'Under a force, a bounce uses the speed at the moment of the hit, and one that would last only a few sixtieths of a second comes to rest.',
    'Colliders sweep as they move, turn and grow. A particle bounces off a moving surface as off a bat. With a bounce of 0 it is pushed along, and stops when the surface does.',
    'A collider that goes or grows faster than 100 m/s or ten turns a second has jumped, and sweeps nothing. Neither does one across a `teleport`.',
    "The effect's own colliders turn, mirror and scale with it. A sphere or capsule stays round, at the larger scale.",
    'Each collider costs every particle a test, and there is no 2D mode.',
    "A resting particle hits 60 times in a second of its system's time, at any step, and each hit takes speed and lifetime and fires events.",
    'The kill speeds are tested after the bounce.',
    'A hit takes `friction` × (1 + bounce) × the speed into the surface from the speed along it.',
    'A height field is tested at four points of each move, so a ridge that is narrower than a quarter of a move can be missed.',
  ]),
  canStop: true,
  offAtZero: ['friction', 'spinLoss'],
  fields: {
    type: choice(['planes', 'world'], {
      onHost: true,
      help: doc("`planes` hits the colliders listed here. `world` also hits the game's, or the editor's ground."),
    }),
    colliders: colliderList(doc("Colliders of this system's own, in the effect's space.")),
    dampen: curve(0, { min: 0, max: 1, help: doc('The share of all speed that a hit takes.') }),
    bounce: curve(1, { min: 0, max: 2, help: doc('The share of the speed into the surface that comes back.') }),
    friction: curve(0, {
      min: 0,
      help: doc('Slows sliding, and holds a particle on any slope that rises less than this in a metre.'),
    }),
    spinLoss: curve(0, { min: 0, max: 1, help: doc('The share of the spin that a hit takes, for good.') }),
    lifetimeLoss: curve(0, { min: 0, max: 1, help: doc('The share of the whole lifetime that a hit takes.') }),
    minKillSpeed: number(0, { unit: doc('m/s'), min: 0, help: doc('A particle slower than this after a hit dies.') }),
    maxKillSpeed: number(10_000, {
      unit: doc('m/s'),
      min: 0,
      help: doc('A particle faster than this after a hit dies.'),
    }),
    radiusScale: number(1, { min: 0, help: doc("Multiplies the particle's radius; 0 makes it a point.") }),
    sendCollisionMessages: toggle(false, { label: doc('Send Messages'), help: doc('Report each hit to the game.') }),
  },
  meets: ({ type }) => (type === 'world' ? 'colliders' : undefined),
  reach({ colliders, type, bounce, dampen, lifetimeLoss, radiusScale }, reach) {
    const mayWedge = colliders.length > 1 && colliders.some(({ shape }) => shape === 'plane');
    const maySpeedUp = most(bounce) > 1 || least(dampen) < 0 || most(dampen) > 2;
    // A particle that is inside a collider is put on its surface.
    const ends = colliders.map(
      ({ position, size, radius, height }) => 2 * Math.hypot(...position) + Math.hypot(...size, radius, height),
    );
    reach.distance += type === 'world' || mayWedge || maySpeedUp ? Infinity : Math.max(0, ...ends);
    reach.distancePerSize += radiusScale;
    // Between two hits the drift can turn right round. That adds up to 2 / dampen, or until the hits have taken its life.
    reach.driftGain = 2 / Math.max(least(dampen), least(lifetimeLoss) / 2);
    reach.isSwept ||= colliders.length > 0;
  },
  gizmos: editorOnly(({ colliders }) =>
    listGizmos(
      { label: 'Collider', kind: 'collider', path: ['colliders'], fields: colliderFields },
      colliders,
      colliderOutline,
    ),
  ),
  unity: editorOnly({
    block: 'CollisionModule',
    rows: {
      type: 'type',
      colliders: null,
      dampen: 'm_Dampen',
      bounce: 'm_Bounce',
      lifetimeLoss: 'm_EnergyLossOnCollision',
      ...same('minKillSpeed', 'maxKillSpeed', 'radiusScale'),
      sendCollisionMessages: 'collisionMessages',
    },
    rest: {
      serializedVersion: 4,
      collisionMode: 0,
      colliderForce: 0,
      multiplyColliderForceByParticleSize: 0,
      multiplyColliderForceByParticleSpeed: 0,
      multiplyColliderForceByCollisionAngle: 1,
      m_Planes: [],
      collidesWith: everyLayer,
      maxCollisionShapes: 256,
      quality: 0,
      voxelSize: 0.5,
      collidesWithDynamic: 1,
      interiorCollisions: 0,
    },
    lost: {
      collisionMode: '2D mode',
      colliderForce: 'the force on colliders',
      collidesWith: 'the layer mask',
      collidesWithDynamic: 'ignoring dynamic colliders',
    },
  }),
});
