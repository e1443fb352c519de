/** The battle's set: a temple's courtyard under the moon. */
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { addBloom, addNight, flagstones, gate, merged, placed } from './scenery';

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);
/** From 0 to 1, and evenly spread. */
const scattered = (i: number): number => (i * 0.618034) % 1;

function addCamera(scene: Scene): void {
  const camera = new ArcRotateCamera('camera', 0, 0, 1, new Vector3(0, 5.2, 0), scene);
  camera.setPosition(new Vector3(0, 8, -26));
  Object.assign(camera, {
    fov: 0.8,
    minZ: 0.5,
    maxZ: 400,
    upperBetaLimit: 1.6,
    lowerRadiusLimit: 8,
    upperRadiusLimit: 60,
  });
  camera.attachControl();
  addBloom(camera, 0.6);
  scene.imageProcessingConfiguration.exposure = 1.55;
}

/** It takes no light and no fog. */
function glowing(parts: Mesh[], color: string): void {
  const mesh = merged(parts, color);
  const unlit = { disableLighting: true, emissiveColor: Color3.FromHexString(color), fogEnabled: false };
  Object.assign(mesh.material as StandardMaterial, unlit);
}

function cone(
  x: number,
  y: number,
  z: number,
  height: number,
  diameterBottom: number,
  tessellation: number,
  diameterTop = 0,
): Mesh {
  const mesh = CreateCylinder('cone', { height, diameterTop, diameterBottom, tessellation }).convertToFlatShadedMesh();
  mesh.rotation.y = Math.PI / 4;
  return placed(mesh, x, y + height / 2, z);
}

function pagoda(x: number, z: number, storeys: number): Record<'walls' | 'roofs' | 'windows', Mesh[]> {
  const levels = range(storeys).map((level) => ({ y: 3.4 * level, side: 8 - 1.05 * level }));
  return {
    walls: levels.map(({ y, side }) => placed(CreateBox('wall', { size: side, height: 3.4 }), x, y + 1.7, z)),
    roofs: [
      ...levels.flatMap(({ y, side }) => [
        cone(x, y + 2.5, z, 0.45, 1.42 * (side + 5), 4, 1.42 * (side + 1.6)),
        cone(x, y + 2.95, z, 0.9, 1.42 * (side + 1.6), 4, 1.42 * (side - 1.4)),
      ]),
      cone(x, 3.4 * storeys, z, 1.6, 1.42 * (8 - 1.05 * storeys), 4),
      cone(x, 3.4 * storeys, z, 5, 0.45, 6),
    ],
    windows: levels.flatMap(({ y, side }) =>
      [-0.28, 0, 0.28].map((across) =>
        placed(
          CreateBox('window', { width: 0.15 * side, height: 1.1, depth: side + 0.1 }),
          x + across * side,
          y + 1.5,
          z,
        ),
      ),
    ),
  };
}

function pine(i: number): Mesh[] {
  const [x, z, size] = [2.6 * (i - 30), 36 + 22 * scattered(i), 0.8 + 0.6 * scattered(7 * i)];
  // The way through the gate is left open.
  return range(Math.abs(x) < 12 ? 0 : 3).map((tier) =>
    cone(x, size * (1 + 2.2 * tier), z, 4.5 * size, size * (5 - 1.2 * tier), 6),
  );
}

function ridge(z: number, height: number): Mesh[] {
  return range(13).map((i) => {
    // Lower in the middle, where the moon rises.
    const tall = height * (0.55 + scattered(i + z)) * Math.min(1, 0.3 + Math.abs(i - 5) / 4);
    return cone(44 * (i - 6) + z / 5, -4, z, tall, 4.2 * tall, 5);
  });
}

function star(i: number): Mesh {
  const [around, up] = [2 * Math.PI * scattered(i), 0.1 + 0.5 * ((i * i * 0.7549) % 1)];
  return placed(
    CreateBox('star', { size: 0.2 + 0.2 * scattered(3 * i) }),
    280 * Math.sin(around),
    280 * up,
    280 * Math.cos(around),
  );
}

export function buildCourtyard(scene: Scene): void {
  addCamera(scene);
  addNight(scene, 40, 150);
  const glow = new HemisphericLight('fires', new Vector3(0, -0.35, -1), scene);
  Object.assign(glow, { diffuse: new Color3(1, 0.55, 0.3), specular: Color3.Black(), intensity: 0.5 });
  const moon = new DirectionalLight('moon', new Vector3(0.5, -0.6, -0.6), scene);
  Object.assign(moon, { diffuse: new Color3(0.6, 0.72, 1), intensity: 0.7 });
  glowing([placed(CreateSphere('moon', { diameter: 84 }), 0, 36, 280), ...range(500).map(star)], '#eedfbe');
  glowing(ridge(200, 30), '#232c52');
  glowing(ridge(150, 17), '#1a2240');
  merged([placed(CreateBox('ground', { size: 500, height: 0.1 }), 0, -0.1, 0)], '#20262c');
  merged(flagstones(36, 32, 2, -28), '#62657a');
  merged(range(61).flatMap(pine), '#23403a');

  const pagodas = [pagoda(-27, 33, 4), pagoda(27, 34, 5)];
  const torii = gate(0).map((part) => {
    part.scaling.setAll(4);
    part.position.scaleInPlace(4).z = 26;
    return part;
  });
  merged(torii, '#e04a2a');
  merged(
    pagodas.flatMap(({ walls }) => walls),
    '#a8402c',
  );
  merged(
    pagodas.flatMap(({ roofs }) => roofs),
    '#566078',
  );
  glowing(
    pagodas.flatMap(({ windows }) => windows),
    '#ffb257',
  );
}
