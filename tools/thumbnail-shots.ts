import type { CaptureJob } from '../modules/protocol/capture-job';

/** The moment and the view that show each preset best. */
export const shots: Partial<Record<string, Pick<CaptureJob, 'time' | 'camera' | 'target' | 'view'>>> = {
  'blade-trail': { time: 0.82, camera: [-0.2, 2.5, -3.6], target: [-0.2, 1.05, 0] },
  burn: { time: 1.6, camera: [0.8, 1.4, -2.7], target: [0, 1, 0] },
  campfire: { time: 1.3, camera: [0, 1.1, -2.2], target: [0, 0.6, 0] },
  'chain-lightning': { time: 0.15, camera: [0.2, 3.6, -4.8], target: [2.7, 1.1, 0] },
  downpour: { time: 0.1, camera: [0, 1.1, -6], target: [0, 0.2, 0] },
  drain: { time: 1.9, camera: [0.6, 1.6, -2.2], target: [0, 1.45, 0] },
  explosion: { time: 0.45, camera: [0, 3.6, -9], target: [0, 2.2, 0] },
  fireball: { time: 0.8, camera: [-1.7, 1.5, -2.3], target: [-3.7, 1.25, 0] },
  fireworks: { time: 2.7, camera: [-2, 9, -22], target: [-2, 12, 0] },
  'footstep-dust': { time: 0.25, camera: [0.9, 0.5, -0.6], target: [0, 0.12, 0] },
  galaxy: { time: 0.05, camera: [1.5, 1.8, -10.5], target: [0, 4, 0] },
  'ground-fog': { time: 1, camera: [0, 2.2, -7], target: [0, 0.4, 0], view: { props: true } },
  'hit-spark': { time: 0.09, camera: [0.2, 1.3, -2.2], target: [0.2, 1.1, 0] },
  laser: { time: 1.3, camera: [7.6, 2.1, -2.8], target: [3.8, 1, 0] },
  loot: { time: 1.68, camera: [-1.5, 1.3, -2.5], target: [0.5, 0.6, 0] },
  'magic-aura': { time: 1.5, camera: [0, 2.4, -3.6], target: [0, 0.75, 0] },
  'pickup-sparkle': { time: 0.22, camera: [0, 1.3, -2.4], target: [0, 1.05, 0] },
  portal: { time: 1.5, camera: [1.2, 1.6, -3.7], target: [0, 1.2, 0] },
  rain: { time: 0.5, camera: [0, 1.5, -5], target: [0, 0.5, 0] },
  snow: { time: 0.5, camera: [0, 1.5, -4.5], target: [0, 1.4, 0] },
  swarm: { time: 4.6, camera: [0, 6.8, -9], target: [0, 2.6, 0] },
  teleport: { time: 1.45, camera: [0.8, 1.7, -3.1], target: [0, 0.9, 0] },
};
