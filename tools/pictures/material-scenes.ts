/** Each picture of the materials page, as a row of panels. */
import { resolve } from 'node:path';
import { ramp } from '../../modules/fields/values';
import type { CaptureJob } from '../../modules/protocol/capture-job';
import { palettes } from '../../renderer/inspector/material/palettes';

export interface Panel extends Partial<Omit<CaptureJob, 'effect'>> {
  readonly systems: readonly object[];
}

function single(material: object, main: object = {}, position = [0, 1.15, 0]): object {
  return {
    transform: { position },
    main: { startSpeed: 0, startSize: 2.2, startLifetime: 4, ...main },
    emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
    renderer: { maxParticleSize: 4 },
    material,
  };
}

function cloud(material: object, main: object = {}, position = [0, 1.1, 0], count = 14): object {
  return {
    ...single(
      { texture: 'smoke.png', ...material },
      { startSize: 1.5, startRotation: { min: 0, max: 360 }, ...main },
      position,
    ),
    emission: { rateOverTime: 0, bursts: [{ count }] },
    shape: { shapeType: 'sphere', radius: 0.7 },
  };
}

function rocks(material: object): object {
  const turn = { min: 0, max: 360 };
  const main = { startSize: { min: 0.3, max: 0.6 }, startRotation3D: true, startRotationX: turn, startRotationY: turn };
  return {
    ...cloud({ texture: 'builtin:white', blend: 'opaque', lit: true, lightWrap: 0, ...material }, main),
    renderer: { renderMode: 'mesh' },
  };
}

function comet(trailMaterial: object): object {
  return {
    ...single({}, { startSpeed: 5.2, startSize: 0.6, gravityModifier: 0.8 }),
    transform: { position: [-1.1, 0.4, 0], rotation: [-65, 90, 0] },
    renderer: { renderMode: 'none' },
    trails: {},
    trailMaterial,
  };
}

const checker = { background: 'checker' } as const;
const props = { props: true };
const orange = { startColor: [1, 0.45, 0.12, 1] };
const thin = { startColor: [1, 0.5, 0.12, 0.3] };
const grey = { startColor: [0.6, 0.6, 0.62, 1] };
const chevrons = { texture: 'chevron.png', blend: 'additive', tint: [0.3, 0.8, 1, 1], intensity: 2 };
const burning = { amount: { curve: ramp(0, 1) } };
const card = (dissolve: object): object =>
  single({ texture: 'card.png', dissolve }, { startColor: [0.45, 0.55, 0.7, 1] });
const lamp = {
  ...single({ blend: 'additive', intensity: 6 }, { ...orange, startSize: 0.3 }, [-0.6, 0.6, -0.7]),
  lights: { ratio: 1, range: 2.5, intensity: 8, sizeAffectsRange: false, maxLights: 1 },
};
const aroundPillar = (resolutionScale: number): Panel => ({
  systems: [cloud({ resolutionScale }, { startColor: [0.8, 0.85, 1, 0.6] }, [0.6, 1.2, 0.3])],
  target: [0.5, 1.1, 0],
  view: props,
});

const library = (name: string): string => resolve('assets/textures', `${name}.png`);
const blast = (material: object): Panel => ({
  systems: [
    {
      ...single({ texture: library('explosion-grey'), ...material }, { startSize: 3 }),
      textureSheetAnimation: { numTilesX: 5, numTilesY: 5 },
    },
  ],
});
const stackUp = (...layers: object[]): Panel[] =>
  layers.map((_, i) => ({ systems: [single(Object.assign({}, ...layers.slice(0, i + 1)), { startSize: 2.6 })] }));
const bubble = (material: object): Panel => ({
  systems: [
    {
      ...single({ texture: 'builtin:white', tint: [0.1, 0.25, 0.6, 0.5], ...material }, {}, [0, 0.6, 0]),
      renderer: { renderMode: 'mesh', model: 'builtin:sphere' },
    },
  ],
  target: [0, 0.6, 0],
});
const rim = { color: [0.4, 0.9, 1.6, 1], power: 3 };

export const pictures: Record<string, Panel[]> = {
  layers: stackUp(
    { texture: library('noise-caustics'), alphaSource: 'texture' },
    { flow: { texture: library('flow-swirl'), strength: 0.3 } },
    { ramp: { color: { gradient: palettes.Arcane } } },
    { mask: { texture: library('mask-circle') } },
    { dissolve: { amount: 0.4, softness: 0.3, edgeWidth: 0, glowWidth: 0 } },
  ),
  ramp: [
    blast({}),
    ...[palettes.Fire, palettes.Ice, palettes.Poison].map((gradient) => blast({ ramp: { color: { gradient } } })),
    blast({ ramp: { color: { gradient: { ...palettes.Fire, mode: 'fixed' } } } }),
  ],
  rim: [{}, { rim }, { rim: { ...rim, alpha: 0.8 } }, { rim, contact: { width: 0.25, color: rim.color } }].map(bubble),
  blend: [
    ...[
      cloud({}, thin),
      cloud({ blend: 'additive' }, thin),
      cloud({ blend: 'premultiplied', texture: 'ember.png' }),
      cloud({ blend: 'multiply' }, thin),
    ].map((system) => ({ systems: [system], view: checker })),
    { systems: [rocks({ tint: [0.8, 0.4, 0.12, 1] })], view: checker },
  ],
  intensity: [1, 3, 10].map((intensity) => ({ systems: [single({ blend: 'additive', intensity }, orange)] })),
  tiling: [
    { systems: [comet(chevrons)] },
    { systems: [comet({ ...chevrons, tiling: [6, 1] })] },
    { systems: [comet({ ...chevrons, tiling: [6, 1], scroll: [0.5, 0] })] },
  ],
  'alpha-source': ['texture', 'auto'].map((alphaSource) => ({
    systems: [single({ texture: 'flame.png', alphaSource })],
    view: checker,
  })),
  flipbook: [
    [false, 1.5],
    [true, 1.5],
    [false, 2.5],
  ].map(([flipbookBlending, fps]) => ({
    systems: [
      {
        ...single({ ...chevrons, texture: 'rings.png', intensity: 1, flipbookBlending }),
        textureSheetAnimation: { numTilesX: 2, numTilesY: 2, timeMode: 'fps', fps },
      },
    ],
  })),
  soft: [0, 0.6].map((softDistance) => ({
    systems: [cloud({ softDistance }, { ...grey, startSize: 2 }, [0, 0.3, 0], 5)],
    target: [0, 0.4, 0],
  })),
  'camera-fade': [0, 3].map((cameraFade) => ({
    systems: [
      cloud({ cameraFade }, { startSize: 0.8 }, [0, 1.4, -3.1], 6),
      cloud({ cameraFade }, orange, [-0.2, 1.2, 1]),
    ],
    view: props,
  })),
  dissolve: [
    { systems: [card(burning)], time: 0.8 },
    { systems: [card(burning)], time: 2.4 },
    { systems: [card({ ...burning, shape: 'sphere' })], time: 1.6 },
    {
      systems: [
        rocks({
          tint: [0.3, 0.36, 0.46, 1],
          dissolve: { ...burning, noiseScale: 1.2, edgeWidth: 0.04, glowWidth: 0.1 },
        }),
      ],
      time: 1.4,
    },
    { systems: [comet({ texture: 'builtin:white', tint: [0.45, 0.55, 0.7, 1], dissolve: burning })] },
  ],
  distortion: [
    { systems: [cloud({ blend: 'distortion' })], view: { ...checker, ...props } },
    {
      systems: [
        single(
          {
            blend: 'distortion',
            texture: 'builtin:white',
            distortionTexture: 'shockwave.png',
            distortionStrength: 0.15,
          },
          { startSize: 2.6 },
          [0, 1.1, -0.5],
        ),
      ],
      view: { ...checker, ...props },
    },
  ],
  lit: [[cloud({}, grey)], [cloud({ lit: true }, grey)], [cloud({ lit: true }, grey), lamp]].map((systems) => ({
    systems,
  })),
  fog: [false, true].map((fog) => ({
    systems: [0, 1, 2, 3].map((i) =>
      cloud({ fog }, { ...orange, startSize: 0.8 }, [1.3 * i - 0.7, 0.7 + 0.3 * i, 4 * i], 30),
    ),
    raw: true,
    background: [0.5, 0.56, 0.62],
    fogRange: [2, 22],
  })),
  resolution: [1, 1 / 2, 1 / 4, 1 / 8].map(aroundPillar),
  overdraw: [aroundPillar(1), { ...aroundPillar(1), view: { ...props, overdraw: true } }],
};
