import campfire from 'kunai-vfx/presets/campfire.vfx';
import explosion from 'kunai-vfx/presets/explosion.vfx';
import { loadEffect, updateEffects } from 'kunai-vfx/three';
import * as three from 'three';

const renderer = new three.WebGLRenderer({ antialias: true });
renderer.toneMapping = three.NeutralToneMapping;
document.body.append(renderer.domElement);

const camera = new three.PerspectiveCamera(45);
camera.position.set(0, 2.6, 8);
camera.lookAt(0, 1, 0);

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

const night = new three.Color(0x0b0e16);
const scene = Object.assign(new three.Scene(), { background: night, fog: new three.Fog(night, 9, 26) });
const stone = new three.MeshStandardMaterial({ color: 0x7d7a76, roughness: 0.9, flatShading: true });
const ground = new three.Mesh(new three.CircleGeometry(40).rotateX(-Math.PI / 2), stone);
scene.add(ground, new three.HemisphereLight(0x6f86c9, 0x14100c, 0.7));
for (let angle = 0.3; angle < 2 * Math.PI; angle += Math.PI / 4) {
  const pillar = new three.Mesh(new three.CylinderGeometry(0.22, 0.32, 1.8, 6), stone);
  scene.add(
    pillar
      .translateX(3.4 * Math.sin(angle))
      .translateY(0.9)
      .translateZ(3.4 * Math.cos(angle) - 1.5),
  );
}

const [fire, blast] = await Promise.all([campfire, explosion].map((effect) => loadEffect(effect, scene, { renderer })));
await Promise.all([fire.preload(), blast.preload(4)]);
fire.spawn();

const raycaster = new three.Raycaster();
addEventListener('pointerdown', ({ clientX, clientY }) => {
  raycaster.setFromCamera(new three.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(ground);
  if (hit) blast.spawn({ position: hit.point, scale: 0.6 });
});

const timer = new three.Timer();
renderer.setAnimationLoop(() => {
  updateEffects(scene, timer.update().getDelta());
  renderer.render(scene, camera);
});
