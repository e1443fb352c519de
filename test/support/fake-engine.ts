/** An engine with no graphics, and the least adapter that joins it to the runtime. */
import { Pose } from '../../modules/base/pose';
import type { Adapter, ParticleLight } from '../../modules/runtime/adapter';
import type { EffectPrefab } from '../../modules/runtime/api';
import { Camera } from '../../modules/runtime/camera';
import type { TransparentMesh } from '../../modules/runtime/draws/draw';
import { absoluteUrl } from '../../modules/runtime/prefab/download';
import { runtimeCode } from '../../modules/runtime/needed-code';
import { loadPrefab } from '../../modules/runtime/prefab/load-prefab';
import { TextureLibrary } from '../../modules/runtime/prefab/texture-library';
import { SceneEffects } from '../../modules/runtime/scene-effects';
import { AssetLibrary } from '../../modules/simulation/asset-library';
import type { CpuStream } from '../../modules/simulation/cpu/cpu-stream';
import { loadAllCode } from '../../modules/simulation/needed-code';

await loadAllCode(runtimeCode);

/** It can move, and not turn. */
export class FakeNode {
  position = [0, 0, 0];
  parent?: FakeNode;
  isEnabled = true;

  get inWorld(): number[] {
    const origin = this.parent?.inWorld ?? [0, 0, 0];
    return this.position.map((value, axis) => value + origin[axis]);
  }
}

/** Orthographic, 20 m square and 200 m deep, looking along +Z. */
export function cameraAt(x = 0, z = -10) {
  const camera = new Camera();
  camera.position.set([x, 0, z]);
  camera.planes.set([1, 0, 0, 10 - x, -1, 0, 0, 10 + x, 0, 1, 0, 10, 0, -1, 0, 10, 0, 0, 1, -z, 0, 0, -1, 200 + z]);
  camera.toClip.set([0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, 0.005, 0, -0.1 * x, 0, 0, 1]);
  camera.zoom = 0.1;
  return camera;
}

export function fakeScene(isRightHanded = false, device?: GPUDevice) {
  /** What has been made and not disposed of. */
  const made = new Set<{ kind: string }>();
  const make = (kind: string) => {
    const thing = { kind, name: '', dispose: () => made.delete(thing) };
    made.add(thing);
    return thing;
  };
  const scene = {
    cameras: [cameraAt()],
    transparentMeshes: [] as TransparentMesh[],
    lights: [] as readonly ParticleLight[],
    warnings: [] as string[],
    count: (kind?: string) => [...made].filter((thing) => !kind || thing.kind === kind).length,
  };
  const locate = (node: FakeNode, pose: Pose) => {
    pose.copy(new Pose()).values.set(node.inWorld);
    if (isRightHanded) pose.mirror();
  };
  const noModels = () => {
    throw new Error('this engine has no models');
  };

  const textureSource = {
    longestSide: 4096,
    fromTexels: () => make('texture'),
    fromBitmap: async () => make('texture'),
    readCoverage: () => ({ done: Promise.resolve() }),
  };

  const adapter: Adapter<FakeNode> = {
    device,
    isRightHanded,
    isDisposed: false,
    isNode: (value) => value instanceof FakeNode,
    locate,
    createRoot(_name, parent, { onDisposed }) {
      const thing = make('node');
      let node = Object.assign(new FakeNode(), { parent });
      return {
        get node() {
          return node;
        },
        get isEnabled() {
          return node.isEnabled;
        },
        setEnabled: (isEnabled) => (node.isEnabled = isEnabled),
        locate: (pose) => locate(node, pose),
        prefetch: () => 0,
        moveTo: (position) => (node.position = [...position]),
        place: (parent, position) => Object.assign(node, { parent, position: [...position] }),
        vacate: () => (node = Object.assign(new FakeNode(), { parent: undefined })),
        createMeshViews: noModels,
        surfaceOf: noModels,
        setMeshScale: noModels,
        dispose: () => thing.dispose() && onDisposed(),
      };
    },
    activeCamera: () => scene.cameras[0],
    cameraPositions: () => scene.cameras.map(({ position: [x, y, z] }) => ({ x, y, z })),
    code: runtimeCode,
    loadShaders: async () => {},
    checkSupport() {},
    requestFor: (url) => ({ url: absoluteUrl(url) }),
    createTextures: (readBytes) => new TextureLibrary(textureSource, readBytes),
    createAssets: (readBytes) => new AssetLibrary(readBytes, { builtin: noModels, load: noModels }),
    warn: (message) => scene.warnings.push(message),
    createDrawCall: () => ({ ...make('call'), ready: true, prime() {} }),
    listTransparentMeshes: (into) => Object.assign(into, scene.transparentMeshes) && scene.transparentMeshes.length,
    prepareLights: async () => {},
    setLights: (lights) => (scene.lights = lights),
    compileMaterials: async () => {},
    countLights: () => scene.lights.length,
  };
  const effects = new SceneEffects(adapter);

  async function load(systems: object | object[], top: object = {}) {
    const file = JSON.stringify({ format: 'kunai-vfx', version: 1, ...top, systems: [systems].flat() });
    const prefab = await loadPrefab(`data:application/json,${encodeURIComponent(file)}`, effects, {});
    return prefab as EffectPrefab<{ node: FakeNode; root: FakeNode; mesh: never; rotation: never }>;
  }

  /** For each draw of a camera: the name of its first system, and its particles' places in the order of drawing. */
  const drawsFor = (camera: Camera, seconds?: number) =>
    effects.drawsFor(camera, seconds).map(({ name, records }) => {
      if (!('view' in records)) return { name, places: [] };
      const words = (records as CpuStream).view().slice();
      const floats = new Float32Array(words.buffer);
      // A shared record begins with its row, and its place follows.
      const starts = Array.from({ length: records.bound }, (_, i) => i * records.width).filter(
        (at) => words[at] & 0xfff,
      );
      return { name, places: starts.map((at) => [...floats.subarray(at + 1, at + 4)]) };
    });

  /** Runs some frames, and gives each camera's draws in the last. */
  function frame(count = 1, seconds = 1 / 60) {
    const run = () => scene.cameras.map((camera, i) => drawsFor(camera, i === 0 ? seconds : undefined));
    return Array.from({ length: count }, run).at(-1)!;
  }

  return Object.assign(scene, { effects, load, frame });
}
