/** 200 moving instances of ten presets, as in the benchmark's battle. */
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { SceneInstrumentation } from '@babylonjs/core/Instrumentation/sceneInstrumentation.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { type EffectInstance, type EffectPrefab, type ImportedEffect, loadEffect, type Rgba } from 'kunai-vfx';
import campfire from 'kunai-vfx/presets/campfire.vfx';
import explosion from 'kunai-vfx/presets/explosion.vfx';
import fireball from 'kunai-vfx/presets/fireball.vfx';
import fireworks from 'kunai-vfx/presets/fireworks.vfx';
import footstepDust from 'kunai-vfx/presets/footstep-dust.vfx';
import groundFog from 'kunai-vfx/presets/ground-fog.vfx';
import hitSpark from 'kunai-vfx/presets/hit-spark.vfx';
import magicAura from 'kunai-vfx/presets/magic-aura.vfx';
import pickupSparkle from 'kunai-vfx/presets/pickup-sparkle.vfx';
import portal from 'kunai-vfx/presets/portal.vfx';
import { buildCourtyard } from './courtyard';
import { loadWalkers } from './walkers';

export interface Figures {
  /** Of the main thread, for the whole scene. */
  readonly milliseconds: number;
  readonly fps: number;
  readonly draws: number;
  readonly particles: number;
  readonly instances: number;
}

interface Kind {
  readonly effect: ImportedEffect;
  /** The part of the courtyard that it is spread over: how far from the middle to each side, and from near to far. */
  readonly area: readonly [inner: number, outer: number, near: number, far: number];
  /** Above the ground. */
  readonly height?: number;
  readonly scale?: number;
  readonly tint?: Rgba;
}

const kinds: readonly Kind[] = [
  { effect: hitSpark, area: [0, 10, -13, 0], height: 1.4, scale: 1.6 },
  { effect: footstepDust, area: [0, 14, -17, 0] },
  { effect: pickupSparkle, area: [0, 14, -15, 8], height: 1.3, scale: 1.3 },
  { effect: explosion, area: [3, 24, -4, 24], scale: 0.75 },
  { effect: fireball, area: [6, 16, -10, 14], height: 1.3 },
  { effect: campfire, area: [4, 18, -12, 14], scale: 1.4 },
  { effect: magicAura, area: [0, 15, -11, 12] },
  { effect: portal, area: [9, 24, -4, 24], scale: 1.2 },
  { effect: fireworks, area: [20, 80, 52, 110], scale: 1.9 },
  { effect: groundFog, area: [0, 26, -6, 26], tint: [0.5, 0.6, 1, 0.12] },
];
const ofEachKind = 20;
const circleRadius = 2;
/** They join over this time, so that they do not all burst at once. */
const joinSeconds = 5;
const [flightSpeed, flightSeconds] = [7, 1.4];

interface Member {
  readonly prefab: EffectPrefab;
  readonly kind: Kind;
  readonly centre: Vector3;
  readonly number: number;
  instance?: EffectInstance;
  hasLanded?: boolean;
  /** Somebody walks in each aura. */
  walker?: TransformNode;
}

/** Evenly over its area, with no pattern to see. */
function membersOf(kind: Kind, prefab: EffectPrefab, first: number): Member[] {
  const [inner, outer, near, far] = kind.area;
  return Array.from({ length: ofEachKind }, (_, i) => {
    const number = first + i;
    const x = (i % 2 ? 1 : -1) * (inner + (outer - inner) * ((number * 0.7549) % 1));
    return { prefab, kind, number, centre: new Vector3(x, 0, near + (far - near) * ((number * 0.5698) % 1)) };
  });
}

function spawn(member: Member, position: Vector3): void {
  const { prefab, kind, centre } = member;
  // A fireball faces its Z axis, and is thrown toward the middle.
  const rotation = new Vector3(0, kind.effect === fireball ? (-Math.sign(centre.x) * Math.PI) / 2 : 0, 0);
  member.instance = prefab.spawn({ position, rotation, scale: kind.scale, tint: kind.tint });
  member.instance.onFinished(() => (member.instance = undefined));
  member.hasLanded = false;
}

/** The game moves a fireball, and tells it when it has hit. */
function fly(member: Member, instance: EffectInstance, seconds: number): void {
  if (member.hasLanded) return;
  instance.root.position.x -= Math.sign(member.centre.x) * flightSpeed * seconds;
  member.hasLanded = instance.time >= flightSeconds;
  if (member.hasLanded) instance.signal('impact');
}

export async function startBattle(engine: AbstractEngine): Promise<{ scene: Scene; figures(): Figures }> {
  const scene = new Scene(engine);
  buildCourtyard(scene);
  const prefabs = await Promise.all(kinds.map(({ effect }) => loadEffect(effect, scene)));
  const addWalker = await loadWalkers(scene);
  const members = kinds.flatMap((kind, i) => membersOf(kind, prefabs[i], i * ofEachKind));
  for (const member of members) if (member.kind.effect === magicAura) member.walker = addWalker();
  await Promise.all([...prefabs.map((prefab) => prefab.preload(ofEachKind)), scene.whenReadyAsync()]);

  const place = new Vector3();
  let seconds = 0;
  scene.onBeforeRenderObservable.add(() => {
    const elapsed = Math.min(engine.getDeltaTime() / 1000, 0.25);
    seconds += elapsed;
    for (const member of members) {
      const { kind, centre, number, instance, walker } = member;
      const angle = number + seconds / 2;
      place.set(centre.x + circleRadius * Math.cos(angle), kind.height ?? 0, centre.z + circleRadius * Math.sin(angle));
      walker?.position.copyFrom(place);
      walker?.rotation.set(0, -angle, 0);
      if (instance && kind.effect === fireball) fly(member, instance, elapsed);
      else if (instance) instance.root.position.copyFrom(place);
      else if (seconds >= joinSeconds * ((number * 0.618034) % 1)) spawn(member, place);
    }
  });

  const meter = Object.assign(new SceneInstrumentation(scene), { captureFrameTime: true });
  const figures = (): Figures => ({
    milliseconds: meter.frameTimeCounter.lastSecAverage || meter.frameTimeCounter.current,
    fps: engine.getFps(),
    draws: meter.drawCallsCounter.current,
    particles: members.reduce((sum, { instance }) => sum + (instance?.alive ?? 0), 0),
    instances: members.filter(({ instance }) => instance).length,
  });
  return { scene, figures };
}
