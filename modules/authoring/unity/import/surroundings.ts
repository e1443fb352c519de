/** The other objects of a prefab that a system refers to: planes, trigger volumes, force fields, a light and a mesh. */
import { evaluateCurve } from '../../../fields/curves';
import { defaultsOf } from '../../../fields/fields';
import type { Vector3 } from '../../../fields/values';
import { limits } from '../../../base/limits';
import type { System } from '../../../format/effect';
import { Pose } from '../../../base/pose';
import { stack } from '../../../stack/stack';
import { colliderFields, forceFieldFields } from '../../../stack/world';
import { fromGamma, toGamma } from '../format/color-settings';
import { readCurve, withScale } from '../format/curves';
import { at, listAt, numberAt, numbersAt, type Raw, referenceAt, tidy, toReference } from '../format/raw';
import type { Say } from '../../../base/report';
import { type Assets, sayIfOn } from './appearance';
import { type CutOut, forceTypes } from './cut-out';
import { componentOf, type GameObject, ownerOf, transformOf } from './hierarchy';
import type { PrefabLibrary } from './prefab-library';
import type { UnityObject } from './unity-object';

type Collider = System['collision']['colliders'][number];
type ForceField = System['externalForces']['forceFields'][number];

export interface Scene extends Assets {
  readonly hierarchy: CutOut;
  readonly library: PrefabLibrary;
  /** The components that have become part of a system, and so are not reported as left out. */
  readonly used: Set<UnityObject>;
}

const anyNumber = { min: -limits.magnitude, max: limits.magnitude };
const toVector = ([x, y, z]: number[]): Vector3 => [tidy(x), tidy(y), tidy(z)];

function placeOf(pose: Pose): Pick<Collider, 'position' | 'rotation' | 'point'> {
  const { position, rotation } = transformOf(pose);
  return { position, rotation, point: '' };
}

function volumeOf({ type, data }: UnityObject, { pose }: GameObject): Collider | undefined {
  const shape = ({ BoxCollider: 'box', SphereCollider: 'sphere', CapsuleCollider: 'capsule' } as const)[type];
  if (!shape) return undefined;
  const axis = shape === 'capsule' ? numberAt(data, 'm_Direction', 1) : 1;
  const position = toVector(numbersAt(data, 'm_Center', 'xyz', [0, 0, 0]));
  const scale = transformOf(pose).scale.map(Math.abs);
  return {
    shape,
    ...placeOf(
      Pose.of({ position, rotation: [axis === 2 ? 90 : 0, 0, axis === 0 ? 90 : 0], scale: [1, 1, 1] }).applyParent(
        pose,
      ),
    ),
    size: toVector(numbersAt(data, 'm_Size', 'xyz', [1, 1, 1]).map((side, i) => Math.abs(side) * scale[i])),
    radius: tidy(
      Math.abs(numberAt(data, 'm_Radius', 0.5)) *
        Math.max(...scale.filter((_, i) => shape !== 'capsule' || i !== axis)),
    ),
    height: tidy(Math.abs(numberAt(data, 'm_Height', 2)) * (scale[axis] ?? 1)),
  };
}

function collidersOf(
  references: unknown[],
  title: string,
  scene: Scene,
  say: Say,
  convert: (component: UnityObject, owner: GameObject) => Collider | undefined,
): Collider[] {
  return references.filter(toReference).flatMap((reference) => {
    const owner = ownerOf(scene.hierarchy, reference);
    const component = owner && scene.hierarchy.objects.get(toReference(reference)!.fileID)!;
    const collider = component && convert(component, owner);
    if (collider && !numberAt(component.data, 'm_Enabled', 1)) return [];
    if (collider) scene.used.add(component);
    else say('left out', `${title}: a collider that is outside the prefab, or is not a plane, box, sphere or capsule.`);
    return collider ?? [];
  });
}

function forceFieldsOf({ type, data }: UnityObject, { pose }: GameObject): ForceField[] {
  const common = { ...defaultsOf(forceFieldFields), ...placeOf(pose) };
  const reach = (value: number): number => tidy(Math.abs(value) * pose.largestScale);
  if (type === 'WindZone') {
    const strength = numberAt(data, 'm_WindMain', 1);
    if (numberAt(data, 'm_Mode') === 1)
      return [
        {
          ...common,
          type: 'attractor',
          strength: -strength,
          shape: 'sphere',
          endRange: reach(numberAt(data, 'm_Radius', 20)),
        },
      ];
    const [pulseMagnitude, pulseFrequency] = ['m_WindPulseMagnitude', 'm_WindPulseFrequency'].map((name) =>
      Math.abs(numberAt(data, name)),
    );
    return [{ ...common, type: 'wind', strength, direction: [0, 0, 1], pulseMagnitude, pulseFrequency }];
  }
  const settings = at(data, 'm_Parameters');
  const mean = (name: string): number =>
    tidy(
      evaluateCurve(
        readCurve(at(settings, `m_${name}Curve`) ?? 0, 1, anyNumber, () => {}),
        0.5,
        0.5,
      ),
    );
  const field: ForceField = {
    ...common,
    shape: (['sphere', 'sphere', 'cylinder', 'box'] as const)[numberAt(settings, 'm_Shape')] ?? 'sphere',
    startRange: reach(numberAt(settings, 'm_StartRange')),
    endRange: reach(numberAt(settings, 'm_EndRange', 1)),
    length: reach(numberAt(settings, 'm_Length', 1)),
  };
  const direction = toVector(['DirectionX', 'DirectionY', 'DirectionZ'].map(mean));
  const parts: ForceField[] = [
    { ...field, type: 'directional', direction, strength: tidy(Math.hypot(...direction)) },
    { ...field, type: 'attractor', strength: mean('Gravity') },
    { ...field, type: 'vortex', strength: mean('RotationSpeed'), attraction: Math.abs(mean('RotationAttraction')) },
    { ...field, type: 'drag', strength: mean('Drag') },
  ];
  return parts.filter(({ strength }) => strength !== 0);
}

function withForces(system: System, particles: Raw, scene: Scene, say: Say): System {
  const listed = new Set(
    listAt(particles, 'ExternalForcesModule.influenceList').map((entry) => ownerOf(scene.hierarchy, entry)),
  );
  const takesAll = system.externalForces.enabled && system.externalForces.influenceFilter === 'all';
  const forceFields = scene.hierarchy.fields
    .filter((object) => object.active && (takesAll || listed.has(object)))
    .flatMap((object) =>
      object.components.flatMap((component) => {
        if (!forceTypes.includes(component.type) || !numberAt(component.data, 'm_Enabled', 1)) return [];
        scene.used.add(component);
        sayIfOn(system.externalForces.enabled, say)(
          'approximated',
          `External Forces: the field of ${object.name} has constant strengths, on Kunai's scale, and no vector texture.`,
        );
        return forceFieldsOf(component, object);
      }),
    );
  return { ...system, externalForces: { ...system.externalForces, forceFields } };
}

async function withLight(system: System, particles: Raw, scene: Scene, say: Say): Promise<System> {
  const { lights } = system;
  const reference = referenceAt(particles, 'LightsModule.light');
  const objects = reference?.guid ? await scene.library.load(reference.guid, [], () => {}) : scene.hierarchy.objects;
  const template = reference && objects?.get(reference.fileID);
  if (!template) {
    if (lights.enabled || reference) say('missing', 'Lights: its template light. The module is off.');
    return { ...system, lights: { ...lights, enabled: false, range: stack.lights.fields.range.default } };
  }
  const light = template.data;
  scene.used.add(template);
  const tell = sayIfOn(lights.enabled, say);
  if (numberAt(light, 'm_Type', 2) !== 2) tell('approximated', 'Lights: its light became a point light.');
  if (numberAt(light, 'm_UseColorTemperature')) tell('left out', "Lights: its light's colour temperature.");
  const stored = numbersAt(light, 'm_Color', 'rgb', [1, 1, 1]).map((value) => fromGamma(Math.max(value, 0) || 0));
  const peak = Math.min(Math.max(1, ...stored), limits.magnitude);
  const [red, green, blue] = stored.map((value) => tidy(toGamma(Math.min(value / peak, 1))));
  const [range, intensity] = [numberAt(light, 'm_Range', 10), numberAt(light, 'm_Intensity', 1)].map(Math.abs);
  const decoded = scene.space.settings.hasGammaLights ? fromGamma : Number;
  return {
    ...system,
    lights: {
      ...lights,
      color: [red, green, blue, 1],
      range: withScale(lights.range, (scale) => scale * range),
      intensity: withScale(lights.intensity, (scale) => decoded(scale * intensity) * peak),
    },
  };
}

async function withShapeFiles(system: System, particles: Raw, scene: Scene, sayOfSystem: Say): Promise<System> {
  let { shape } = system;
  const say = sayIfOn(shape.enabled, sayOfSystem);
  const image = referenceAt(particles, 'ShapeModule.m_Texture');
  const texture = image && (await scene.textures.get(image, 'The shape has none.', say));
  if (texture) shape = { ...shape, useTexture: true, texture: texture.reference };
  if (shape.shapeType !== 'mesh') return { ...system, shape };

  const type = numberAt(particles, 'ShapeModule.type');
  const owner = ownerOf(
    scene.hierarchy,
    at(particles, `ShapeModule.${type === 13 ? 'm_MeshRenderer' : 'm_SkinnedMeshRenderer'}`),
  );
  const holder =
    type === 6 ? at(particles, 'ShapeModule') : componentOf(owner, type === 13 ? 'MeshFilter' : 'SkinnedMeshRenderer');
  const mesh = referenceAt(holder, 'm_Mesh');
  const instead = 'It emits from a point.';
  if (!mesh && !shape.enabled) return { ...system, shape };
  if (!mesh) say('missing', `Shape: its mesh, which is not set in the prefab. ${instead}`);
  else if (type !== 6)
    say('approximated', `Shape: the mesh of ${owner!.name} is taken at rest, and stands where the system does.`);
  return { ...system, shape: { ...shape, mesh: (mesh && (await scene.meshes.get(mesh, instead, say))) ?? '' } };
}

export async function withSurroundings(plain: System, particles: Raw, scene: Scene, say: Say): Promise<System> {
  const { collision, trigger } = plain;
  const plane = (_: UnityObject, { pose }: GameObject): Collider => ({
    ...defaultsOf(colliderFields),
    ...placeOf(pose),
  });
  const planes = collision.type === 'planes' ? listAt(particles, 'CollisionModule.m_Planes') : [];
  const volumes = listAt(particles, 'TriggerModule.primitives');
  if (collision.enabled && collision.type !== 'planes')
    say('approximated', "Collision: the world is the editor's ground, or the colliders that a game gives.");
  const colliding = {
    ...plain,
    collision: {
      ...collision,
      colliders: collidersOf(planes, 'Collision', scene, sayIfOn(collision.enabled, say), plane),
    },
    trigger: {
      ...trigger,
      colliders: collidersOf(volumes, 'Triggers', scene, sayIfOn(trigger.enabled, say), volumeOf),
    },
  };
  const system = withForces(colliding, particles, scene, say);
  return withShapeFiles(await withLight(system, particles, scene, say), particles, scene, say);
}
