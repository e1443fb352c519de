/** Pictures of several effects in one game scene, 64 pixels square. From 4 m away a metre is 8 pixels. */
import { usePlay } from './play';
import { pngOf, type routes } from './pictures';

type Triple = readonly [number, number, number];

export interface Shot {
  /** They play as one effect. */
  systems: object[];
  /** In a left-handed scene. By default it looks along +Z from 4 m. */
  camera?: Triple;
  /** Degrees: pitch down, yaw and roll. */
  turn?: Triple;
  /** The camera arrives at this velocity. */
  velocity?: Triple;
  orthographic?: boolean;
}

export interface Setting {
  /** A black ground at y = 0.35·sin(0.9x)·cos(0.7z). */
  hills?: boolean;
  /** Black boxes, as centre and sides. */
  boxes?: [Triple, Triple][];
  /** The way that a white light shines. */
  sun?: Triple;
  rightHanded?: boolean;
  reverseDepth?: boolean;
  logDepth?: boolean;
}

const images: Record<string, string> = {};

/** Gives the name by which a shot's materials find it. */
export function image(...picture: Parameters<typeof pngOf>) {
  const name = `image-${Object.keys(images).length}.png`;
  images[name] = `data:image/png;base64,${pngOf(...picture).toString('base64')}`;
  return name;
}

/** Its red is U and its green is V, and its blue is full. */
export const uvImage = image(64, 64, (x, y) => [4 * x + 2, 4 * (63 - y) + 2, 255, 255]);

export class Seen {
  constructor(
    readonly levels: number[],
    /** Beyond the scene's own. */
    readonly draws: number,
  ) {}

  /** From the top left. */
  at(x: number, y: number) {
    return this.levels.slice(3 * (64 * y + x), 3 * (64 * y + x) + 3);
  }

  /** Each pixel, with its centre in metres right of and above the middle, as seen from 4 m. */
  get pixels() {
    return Array.from({ length: 64 * 64 }, (_, i) => ({
      x: ((i % 64) - 31.5) / 8,
      y: (31.5 - (i >> 6)) / 8,
      color: this.at(i % 64, i >> 6),
    }));
  }

  get lit() {
    return this.pixels.filter(({ color }) => Math.max(...color) > 0);
  }

  /** The left, right, bottom and top of what is lit, in metres. */
  get box() {
    return (['x', 'y'] as const).flatMap((axis) => {
      const places = this.lit.map((pixel) => pixel[axis]);
      return [Math.min(...places) - 1 / 16, Math.max(...places) + 1 / 16];
    });
  }
}

export function useShots() {
  const play = usePlay();
  return async <Name extends string>(
    { api, backend }: (typeof routes)[number],
    shots: Record<Name, Shot>,
    setting: Setting = {},
  ) => {
    const input = { shots: Object.values<Shot>(shots), backend, images, ...setting };
    const seen = await play(api, input, async (game, { shots, backend, images, ...setting }) => {
      const { scene, engine, Vector3 } = game;
      const zSign = setting.rightHanded ? -1 : 1;
      const inScene = ([x, y, z]: Triple) => new Vector3(x, y, zSign * z);
      scene.useRightHandedSystem = !!setting.rightHanded;
      engine.useReverseDepthBuffer = !!setting.reverseDepth;
      const camera = (scene.activeCamera = new game.FreeCamera('shots', Vector3.Zero(), scene));
      Object.assign(camera, { fov: Math.PI / 2, minZ: 0.1, maxZ: 1000 });
      const solid = () => {
        const mesh = game.wall({});
        Object.assign(mesh.material, { backFaceCulling: false, useLogarithmicDepth: !!setting.logDepth });
        mesh.position.setAll(0);
        return Object.assign(mesh, { alwaysSelectAsActiveMesh: true });
      };
      for (const [center, [x, y, z]] of setting.boxes ?? [])
        Object.assign(solid(), { position: inScene(center), scaling: new Vector3(x / 20, y / 20, z) });
      if (setting.hills) {
        const places = Array.from({ length: 65 * 65 }, (_, i) => [(i % 65) / 4 - 8, Math.floor(i / 65) / 4 - 8]);
        const hills = solid();
        for (const kind of ['normal', 'uv']) hills.removeVerticesData(kind);
        hills.setVerticesData(
          'position',
          places.flatMap(([x, z]) => [x, 0.35 * Math.sin(0.9 * x) * Math.cos(0.7 * z), zSign * z]),
        );
        hills.setIndices(places.flatMap(([x, z], i) => (x < 8 && z < 8 ? [i, i + 1, i + 66, i, i + 66, i + 65] : [])));
      }
      if (setting.sun) new game.DirectionalLight('sun', inScene(setting.sun), scene);
      await game.settle();
      const drawsIn = (draw: typeof game.draw) => {
        const before = engine._drawCalls.current;
        return [draw(), engine._drawCalls.current - before] as const;
      };
      const [, ownDraws] = drawsIn(game.draw);

      // All are loaded first, so that they share their shaders.
      const prefabs = await Promise.all(
        shots.map(({ systems }) =>
          game.load(
            systems.map((system) => ({ ...system, backend })),
            {},
            images,
          ),
        ),
      );
      const instances = prefabs.map((prefab) => prefab.instantiate({ manualClock: true }));
      await Promise.all(instances.map((instance) => instance.whenReady()));
      const seen = [];
      for (const [i, shot] of shots.entries()) {
        const [pitch, yaw, roll] = (shot.turn ?? [0, 0, 0]).map((degrees) => (degrees * Math.PI) / 180);
        const step = inScene(shot.velocity ?? [0, 0, 0]).scale(0.016);
        camera.position = inScene(shot.camera ?? [0, 0, -4]).subtract(step);
        camera.rotation.set(zSign * pitch, zSign * yaw, roll);
        Object.assign(camera, { updateUpVectorFromRotation: true, mode: Number(!!shot.orthographic) });
        Object.assign(camera, { orthoLeft: -4, orthoRight: 4, orthoBottom: -4, orthoTop: 4 });
        instances[i].seek(1 / 60);
        await instances[i].whenReady();
        await game.settle();
        camera.position.addInPlace(step);
        const [{ at }, draws] = drawsIn(game.draw);
        const levels = Array.from({ length: 64 * 64 }, (_, pixel) => at(pixel % 64, pixel >> 6)).flat();
        seen.push({ levels, draws: draws - ownDraws });
        instances[i].clear();
      }
      return seen;
    });
    const names = Object.keys(shots);
    return Object.fromEntries(seen.map(({ levels, draws }, i) => [names[i], new Seen(levels, draws)])) as Record<
      Name,
      Seen
    >;
  };
}
