import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { expect, it, onTestFinished } from 'vitest';
import { loadEffect } from '../../../modules';

const effect = {
  parameters: [
    { name: 'glow', type: 'color', default: [1, 1, 1, 1] },
    { name: 'hand', type: 'point', default: [0, 0, 5] },
  ],
  systems: [
    {
      main: { startLifetime: 10, startColor: { expression: 'glow' }, cullingMode: 'alwaysSimulate' },
      emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
      homing: { target: 'hand', delay: 0, duration: 0.05, onArrival: 'stay' },
    },
  ],
};

// No other test of this file has loaded any code, so this also shows that an effect fetches what its parameters need.
it.each([false, true])("takes Babylon's colours, vectors, nodes and bones, right-handed: %s", async (isRightHanded) => {
  const engine = Object.assign(new NullEngine(), { getDeltaTime: () => 1000 / 60 });
  onTestFinished(() => engine.dispose());
  const scene = Object.assign(new Scene(engine), { useRightHandedSystem: isRightHanded });
  new FreeCamera('camera', new Vector3(0, 1, -8), scene);
  const skeleton = new Skeleton('arm', 'arm', scene);
  const bone = new Bone('hand', skeleton, null, Matrix.Translation(0, 1, 0));
  const body = Object.assign(new Mesh('body', scene), { skeleton, position: new Vector3(2, 0, 3) });
  const instance = (await loadEffect(effect, scene)).spawn({ parameters: { glow: new Color3(1, 0, 0) } });
  const expectAt = async (...place: number[]) => {
    for (let frame = 0; frame < 6; frame++) scene.render();
    const [{ position, color }] = (await instance.read())[0].particles;
    const close = place.map((part) => expect.closeTo(part, 4));
    expect([position, instance.get('hand'), color]).toEqual([close, close, [1, 0, 0, 1]]);
  };

  await expectAt(0, 0, isRightHanded ? -5 : 5);
  instance.set('hand', new Vector3(1, 2, 3));
  await expectAt(1, 2, 3);
  instance.set('hand', bone);
  await expectAt(2, 1, 3);
  instance.set('hand', body);
  body.position.z = 4;
  await expectAt(2, 0, 4);
  body.dispose();
  await expectAt(2, 0, 4);
  expect(() => instance.set('hand', body)).toThrow('a node that is not disposed');
});
