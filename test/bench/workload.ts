/** A sphere emitter in steady state, with gravity and with colour and size over life. Every contender gets the same. */
export const workload = { lifetime: 2, speed: 2, radius: 0.5, size: 0.04, endSize: 0.2, gravity: 9.81, step: 1 / 60 };

/** Past one lifetime, so that every timed step has births and deaths. */
export const warmUpSteps = 150;

/** What the busy workload adds: noise, a floor that most particles reach, and a flipbook. */
export const busy = { noiseFrequency: 0.5, noiseStrength: 1, floor: -2, bounce: 0.5, tiles: 4 };

const busyModules = {
  noise: { frequency: busy.noiseFrequency, strength: busy.noiseStrength },
  collision: { colliders: [{ shape: 'plane', position: [0, busy.floor, 0] }], bounce: busy.bounce },
  textureSheetAnimation: { numTilesX: busy.tiles, numTilesY: busy.tiles },
};

/** The CPU's large systems add a speed limit, which falling particles pass for most of their lives. */
export const speedLimit = { limit: 6, dampen: 0.2 };
export const withSpeedLimit = { limitVelocityOverLifetime: { ...speedLimit, multiplyDragByParticleSize: false } };

export function workloadFile(count: number, isBusy = false, changes = {}) {
  const system = {
    main: {
      startLifetime: workload.lifetime,
      startSpeed: workload.speed,
      startSize: workload.size,
      gravityModifier: 1,
      simulationSpace: 'world',
      maxParticles: count,
    },
    emission: { rateOverTime: count / workload.lifetime },
    shape: { shapeType: 'sphere', radius: workload.radius },
    colorOverLifetime: {
      color: {
        gradient: {
          colors: [
            { time: 0, color: [1, 1, 1] },
            { time: 1, color: [1, 0.3, 0] },
          ],
          alphas: [
            { time: 0, alpha: 1 },
            { time: 1, alpha: 0 },
          ],
        },
      },
    },
    sizeOverLifetime: {
      size: {
        curve: [
          { time: 0, value: 1 },
          { time: 1, value: workload.endSize },
        ],
      },
    },
    material: { blend: 'additive', texture: 'builtin:white' },
    ...(isBusy && busyModules),
    ...changes,
  };
  return { format: 'kunai-vfx', version: 1, systems: [system] };
}

export interface Timing {
  name: string;
  milliseconds: number;
  alive: number;
  /** Pixels that are not black, which shows that the contenders drew alike. */
  lit?: number;
}

export interface Figure {
  name: string;
  value: number;
  /** It has to stay below this. */
  limit?: number;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
