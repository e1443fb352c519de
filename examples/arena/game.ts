import '@babylonjs/core/Culling/ray.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { LoadAssetContainerAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { type EffectPrefab, loadEffect, type WorldInput } from 'kunai-vfx';
import burnEffect from 'kunai-vfx/presets/burn.vfx';
import campfireEffect from 'kunai-vfx/presets/campfire.vfx';
import lootEffect from 'kunai-vfx/presets/loot.vfx';
import figureUrl from '../../assets/models/figure.glb?url';
import { buildArena } from './arena';
import firefliesEffect from './effects/fireflies.vfx';
import hitEffect from './effects/hit.vfx';
import { Enemy } from './enemy';
import { addHero } from './hero';
import { addUltimate } from './ultimate';

const firelight = { intensity: 2, range: 6 };

export interface Game {
  readonly scene: Scene;
  readonly effects: Record<'hit' | 'burn' | 'campfire' | 'fireflies' | 'loot' | 'ultimate', EffectPrefab>;
  readonly enemies: readonly Enemy[];
}

const posts = [new Vector3(-1.7, 0, 0.5), new Vector3(0, 0, -0.4), new Vector3(1.7, 0, 0.5)];

/** What the sparks bounce on. */
const world: WorldInput = { colliders: [{ shape: 'plane' }] };

export async function startGame(
  engine: AbstractEngine,
  show: (name: 'score' | 'gold', count: number) => void,
): Promise<Game> {
  const scene = new Scene(engine);
  const { shadows, hearths } = buildArena(scene);
  const [hit, burn, campfire, fireflies, loot, ultimate, figure] = await Promise.all([
    loadEffect(hitEffect, scene),
    loadEffect(burnEffect, scene),
    loadEffect(campfireEffect, scene),
    loadEffect(firefliesEffect, scene),
    loadEffect(lootEffect, scene),
    addUltimate(scene, strike),
    LoadAssetContainerAsync(figureUrl, scene, { pluginExtension: '.glb' }),
  ]);
  const enemies = posts.map((post) => new Enemy(figure, post, shadows));
  // The preset's light is set for daylight, and here it is night.
  for (const position of hearths) Object.assign(campfire.spawn({ position }).system('Glow').lights, firelight);
  fireflies.spawn();
  const hero = addHero(figure, hearths[0], shadows);
  let [score, gold] = [0, 0];

  function dropLoot({ root }: Enemy): void {
    const drop = loot.spawn({ position: root.position, parameters: { player: hero, coins: 20 } });
    // Arrivals are the only events that the coins send.
    drop.system('Coins').onEvents(({ events }) => show('gold', (gold += events.length)));
  }

  function burnAway(enemy: Enemy, wound: Vector3): void {
    enemy.fall();
    const fire = burn.spawn({ parent: enemy.root });
    fire.mesh().applyTo(enemy.root).hit(wound);
    fire.onFinished(() => enemy.comeBack());
    dropLoot(enemy);
    show('score', ++score);
  }

  function strike(centre: Vector3, radius: number): void {
    for (const enemy of enemies) {
      const { position } = enemy.root;
      if (enemy.state !== 'Hit' && Vector3.Distance(position, centre) < radius) burnAway(enemy, position);
    }
  }

  scene.onPointerDown = () => {
    for (const enemy of enemies) enemy.poseForPicking();
    const { pickedMesh, pickedPoint, ray } = scene.pick(scene.pointerX, scene.pointerY);
    if (!pickedMesh || !pickedPoint || !ray) return;
    // The sparks leave along the effect's Z axis: back to the thrower, and upward.
    const away = Vector3.Up().subtract(ray.direction).normalize();
    const rotation = Quaternion.FromUnitVectorsToRef(Vector3.Forward(), away, new Quaternion());
    hit.spawn({ position: pickedPoint.subtract(ray.direction.scale(0.1)), rotation, world });
    const enemy = enemies.find(({ root }) => pickedMesh.isDescendantOf(root));
    if (enemy) burnAway(enemy, pickedPoint);
  };

  await Promise.all([hit.preload(4), burn.preload(), loot.preload(3), ultimate.preload(), scene.whenReadyAsync()]);
  return { scene, effects: { hit, burn, campfire, fireflies, loot, ultimate }, enemies };
}
