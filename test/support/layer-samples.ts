/** Materials with layers, and the light that each gives at 0.5 s. Systems are settings for `square`, which is 2 m wide. */
import { linearToSrgb } from '../../modules/fields/color-spaces';
import { ramp } from '../../modules/fields/values';
import { pngOf } from './pictures';

export interface Sample {
  readonly name: string;
  readonly systems: object[];
  /** Metres right of and above its middle, and then linear light: grey, or red, green and blue. */
  readonly expected: number[][];
  /** In levels. */
  readonly within?: number;
  /** It is a worked value of the feature, and is drawn alone too. */
  readonly isWorked?: boolean;
}

const level = (light: number) => Math.round(255 * linearToSrgb(light));
const solid = (...texel: number[]) => pngOf(4, 4, () => texel);
const grey = (value: number) => [value, value, value, 255];

export const layerImages = {
  /** Its light is U. */
  'u.png': pngOf(256, 4, (x) => grey(level((x + 0.5) / 256))),
  /** Stored red is U, green is V, and blue is a quarter. */
  'data.png': pngOf(256, 256, (x, y) => [x, 255 - y, 64, 255]),
  'half.png': solid(128, 128, 128, 191),
  'right.png': solid(255, 128, 0, 255),
  'grey.png': solid(...grey(level(0.5))),
  'grey-on-black.png': pngOf(4, 4, () => grey(level(0.5)), { colorType: 2 }),
  'orange.png': solid(255, level(0.25), 0, 255),
  'red-green.png': pngOf(64, 64, (x) => (x < 32 ? [255, 0, 0, 255] : [0, 255, 0, 255])),
};

/** A particle lives 2 s, so this is its value a quarter of the way. */
const passing = (value: number) => ({ curve: ramp(value - 0.25, value + 0.75) });
const gradient = (colors: number[][], mode?: string, alpha = 1) => ({
  gradient: {
    mode,
    colors: colors.map((color, i) => ({ time: i / (colors.length - 1), color })),
    alphas: [{ time: 0, alpha }],
  },
});
const [black, blue, white] = [
  [0, 0, 0],
  [0, 0, 1],
  [1, 1, 1],
];
const icy = gradient([black, blue, white]);

function sample(name: string, material: object, expected: number[][], rest: any = {}): Sample {
  const { within, isWorked, behind = [], main, ...system } = rest;
  return {
    name,
    expected,
    within,
    isWorked,
    systems: [...behind, { ...system, main: { startLifetime: 2, ...main }, material }],
  };
}

const isWorked = true;
const u = { texture: 'u.png' };
const bare = { edgeWidth: 0, glowWidth: 0 };
const wall = (z: number, light = 0) => ({
  transform: { position: [0, 0, z] },
  material: { blend: 'opaque', intensity: light },
});
const mesh = (model: string, rotation = [0, 0, 0]) => ({
  renderer: { renderMode: 'mesh', model, alignment: 'local' },
  transform: { rotation },
});
const card = (turn: number) => ({ renderer: { alignment: 'local' }, transform: { rotation: [0, turn, 0] } });
const tube = (turn: number) => ({
  renderer: {
    ...mesh('builtin:ring').renderer,
    ring: { innerRadius: 0.5, outerRadius: 0.5, innerHeight: -0.5, outerHeight: 0.5 },
  },
  transform: { rotation: [turn, 0, 0] },
});

/** The opaque one shows which half is near. At an alpha of a half, that lies over a quarter of the other. */
function nearFaces(name: string, redNear: object, greenNear: object, offset: number[]): Sample[] {
  const material = { texture: 'red-green.png', offset, tint: [1, 1, 1, 0.5] };
  return [
    sample(`opaque ${name}`, { ...material, blend: 'opaque', alphaCutoff: 0 }, [[0, 0, 1, 0, 0]], redNear),
    sample(`${name} from its red side`, material, [[0, 0, 0.5, 0.25, 0]], { ...redNear, isWorked }),
    sample(`${name} from its green side`, material, [[0, 0, 0.25, 0.5, 0]], greenNear),
  ];
}
const unlit = { tint: [0, 0, 0, 1] };

/** The particle flies right at 4 m/s, so its trail has U 0 at the right of the cell and 1 at the left. */
const trail = (name: string, trailMaterial: object, expected: number[][], trails = {}) =>
  sample(name, {}, expected, {
    within: 5,
    main: { startSpeed: 4 },
    transform: { position: [-1, 0, 0], rotation: [0, 90, 0] },
    renderer: { renderMode: 'none' },
    trails,
    trailMaterial,
  });

/** Twelve numbers that vary, none of which shows but for the offset of 0.25 and the intensity of 0.5. */
const steady = (value: number) => ({ min: value, max: value });
const crowded = {
  ...u,
  intensity: passing(0.5),
  uv: { offsetX: passing(0.25), offsetY: passing(-3), scaleX: steady(1), scaleY: steady(1), rotation: steady(0) },
  rim: { color: steady([0, 0, 0, 1] as never), power: passing(2) },
  dissolve: { amount: steady(0) },
};

/** From far away, the depth buffer is too coarse for it. */
export const nearContact = sample('contact', { ...unlit, contact: { width: 0.2 } }, [[0, 0, 0.75]], {
  behind: [wall(0.05)],
});

export const samples: Sample[] = [
  sample('plain', u, [[0.05, 0, 0.525]]),
  sample(
    'offset',
    { ...u, uv: { offsetX: passing(-0.5) } },
    [
      [0.55, 0, 0.275],
      [-0.45, 0, 0.775],
    ],
    { isWorked },
  ),
  sample('offset after tiling', { ...u, tiling: [0.5, 1], uv: { offsetX: 0.25 } }, [[0.05, 0, 0.5125]]),
  sample('scale', { ...u, uv: { scaleX: passing(0.5) } }, [[0.85, 0, 0.7125]]),
  sample('clockwise turn', { ...u, uv: { rotation: 90 } }, [[0, -0.55, 0.775]]),
  sample(
    'clamp',
    { ...u, wrap: 'clamp', offset: [0.5, 0] },
    [
      [-0.45, 0, 0.775],
      [0.55, 0, 1],
    ],
    { isWorked },
  ),
  sample('clamped scroll', { ...u, wrap: 'clamp', scroll: [-5, 0] }, [[0.55, 0, 0.002]]),
  sample('repeat', { ...u, wrap: 'repeat', offset: [0.5, 0] }, [[0.55, 0, 0.275]]),
  sample('mirror', { ...u, wrap: 'mirror', scroll: [1, 0] }, [[0.55, 0, 0.725]]),
  sample('still mask', { ...u, scroll: [0.5, 0], mask: { texture: 'data.png' } }, [[0.05, 0, 0.775 * 0.525]], {
    isWorked,
  }),
  sample('green mask', { mask: { texture: 'data.png', channel: 'green' } }, [
    [0, 0.55, 0.775],
    [0, 0.95, 0.975],
  ]),
  sample('blue mask', { mask: { texture: 'data.png', channel: 'blue' } }, [[0, 0, 0.25]]),
  sample('alpha mask', { mask: { texture: 'half.png', channel: 'alpha' } }, [[0, 0, 0.75]]),
  sample('moving mask', { mask: { texture: 'data.png', tiling: [2, 1], uv: { offsetX: passing(0.25) } } }, [
    [0.05, 0, 0.3],
  ]),
  sample('clamped mask', { mask: { texture: 'data.png', wrap: 'clamp', offset: [0.5, 0] } }, [[0.55, 0, 1]], {
    within: 5,
  }),
  sample(
    'clamped mask on a thin strip',
    { mask: { texture: 'data.png', wrap: 'clamp', offset: [-0.5, 0] } },
    [
      [-0.45, 0.05, 0],
      [0.55, 0.05, 0.275],
    ],
    {
      main: { startSize3D: true, startSizeY: 0.2 },
    },
  ),
  sample('mask that cuts', { blend: 'opaque', mask: { texture: 'data.png' } }, [
    [-0.15, 0, 0],
    [0.15, 0, 1],
  ]),
  sample('flow', { ...u, flow: { texture: 'right.png', strength: 0.1 } }, [[-0.55, 0, 0.325]], { isWorked }),
  sample(
    'flow of the mask alone',
    { ...u, mask: { texture: 'data.png' }, flow: { texture: 'right.png', strength: passing(0.25), layers: ['mask'] } },
    [[0.05, 0, 0.525 * 0.775]],
  ),
  sample('multiplied detail', { texture: 'grey.png', detail: { texture: 'orange.png' } }, [[0, 0, 0.5, 0.125, 0]], {
    isWorked,
  }),
  sample(
    'added detail',
    { texture: 'grey.png', detail: { texture: 'orange.png', mode: 'add', strength: passing(0.4) } },
    [[0, 0, 0.9, 0.6, 0.5]],
  ),
  sample('emitted detail', { tint: [0, 0, 1, 1], detail: { texture: 'orange.png', mode: 'emit', strength: 0.5 } }, [
    [0, 0, 0.5, 0.125, 1],
  ]),
  sample('dissolve by brightness', { ...u, dissolve: { ...bare, source: 'brightness', amount: 0.5 } }, [
    [-0.15, 0, 0],
    [0.15, 0, 0.575],
  ]),
  sample(
    'dissolve by alpha',
    { texture: 'half.png', dissolve: { ...bare, source: 'alpha', amount: 0.625, softness: 1 } },
    [[0, 0, 0.216 * 0.75 * 0.5]],
  ),
  sample('one image, clamped and repeated', { ...u, blend: 'premultiplied', detail: { ...u, offset: [0.5, 0] } }, [
    [0.55, 0, 0.775 * 0.275],
  ]),
  ...[
    [0.5, 0.5],
    [0, 1],
    [1, 0],
  ].map(([amount, alpha]) =>
    sample(
      `soft dissolve at ${amount}`,
      { dissolve: { ...bare, noiseTexture: 'half.png', softness: 0.2, amount: steady(amount) } },
      [[0, 0, alpha]],
      { isWorked: amount === 0.5 },
    ),
  ),
  sample('scrolling noise', { dissolve: { ...bare, noiseTexture: 'data.png', amount: 0.5, scroll: [0.5, 0] } }, [
    [-0.65, 0, 0],
    [-0.35, 0, 1],
    [0.65, 0, 0],
  ]),
  sample('green noise', { dissolve: { ...bare, noiseTexture: 'data.png', channel: 'green', amount: 0.5 } }, [
    [0.5, -0.15, 0],
    [-0.5, 0.15, 1],
  ]),
  sample('ramp', { texture: 'grey.png', ramp: { color: icy } }, [[0, 0, 0, 0, 1]], { isWorked }),
  sample('ramp of an image on black', { texture: 'grey-on-black.png', ramp: { color: icy } }, [[0, 0, 0, 0, 0.5]]),
  sample('stepped ramp', { ...u, ramp: { color: gradient([black, blue, white], 'fixed') } }, [
    [-0.05, 0, 0, 0, 1],
    [0.05, 0, 1],
  ]),
  sample('ramp of red', { texture: 'orange.png', ramp: { color: gradient([black, blue]), source: 'red' } }, [
    [0, 0, 0, 0, 1],
  ]),
  sample(
    'ramp of alpha',
    {
      texture: 'half.png',
      ramp: { color: gradient([black, black, black, blue, white], undefined, 0.5), source: 'alpha' },
    },
    [[0, 0, 0, 0, 0.375]],
  ),
  sample(
    'sliding ramp',
    {
      texture: 'grey.png',
      ramp: { color: gradient([black, blue, blue, black, black, black]), from: passing(0.425), to: 0.675 },
    },
    [[0, 0, 0, 0, 1]],
  ),
  sample('multiplying ramp', { texture: 'orange.png', ramp: { color: [0, 1, 1, 1], multiplies: true } }, [
    [0, 0, 0, 0.25, 0],
  ]),
  sample('HDR ramp', { intensity: 0.1, ramp: { color: gradient([black, [2, 0, 0]]) } }, [[0, 0, 0.495, 0, 0]]),
  sample(
    'two ramps',
    { texture: 'grey.png', ramp: { color: { minGradient: icy.gradient, maxGradient: icy.gradient } } },
    [[0, 0, 0, 0, 1]],
  ),
  sample('rim of a mesh', { ...unlit, rim: { power: 2, color: white } }, [[0, 0, 0.25]], {
    ...mesh('builtin:quad', [0, 60, 0]),
    isWorked,
    within: 8,
  }),
  sample('rim of a card', { rim: { power: passing(1), alpha: 1, invert: true } }, [[0, 0, 0.5]], {
    ...card(60),
    within: 6,
  }),
  sample(
    'rim of a billboard',
    { ...unlit, rim: { power: 1, color: gradient([blue, blue]) } },
    [
      [0.05, 0.05, 0, 0, 0.007],
      [0.85, 0.05, 0, 0, 0.425],
    ],
    { within: 16 },
  ),
  sample('wide contact', { ...unlit, contact: { width: 20, color: blue } }, [[0, 0, 0, 0, 0.75]], {
    behind: [wall(5)],
  }),
  sample('no contact', { ...unlit, contact: { width: passing(0.2) } }, [[0, 0, 0]], { behind: [wall(2)] }),
  sample('intensity', { intensity: passing(0.5) }, [[0, 0, 0.5]], { isWorked }),
  sample('double multiply', { blend: 'doubleMultiply', texture: 'orange.png' }, [[0, 0, 0.5, 0.125, 0]], {
    behind: [wall(1, 0.25)],
    isWorked,
  }),
  sample('multiply beside it', { blend: 'multiply', texture: 'orange.png' }, [[0, 0, 0.5, 0.125, 0]], {
    behind: [wall(1, 0.5)],
    renderer: { sortingOrder: 1 },
  }),
  ...(['back', 'front'] as const).flatMap((cull) =>
    [0, 180].flatMap((turn) => {
      const light = Number((cull === 'back') === (turn === 0));
      return [
        sample(`${cull} of a mesh at ${turn}°`, { cull }, [[0, 0, light]], mesh('builtin:quad', [0, turn, 0])),
        sample(`${cull} of a card at ${turn}°`, { cull }, [[0, 0, light]], card(turn)),
      ];
    }),
  ),
  sample('back of a flipped billboard', { cull: 'back' }, [[0, 0, 1]], { renderer: { flip: [1, 0, 0] } }),
  ...nearFaces('sphere', mesh('builtin:sphere', [0, 180, 0]), mesh('builtin:sphere'), [0, 0]),
  ...nearFaces('tube', tube(90), tube(270), [0.25, 0]),
  sample(
    'decal',
    { ...u, uv: { offsetX: passing(0.25) }, mask: { texture: 'half.png' }, ramp: { color: gradient([blue, blue]) } },
    [[0.05, 0, 0, 0, 0.5]],
    { behind: [wall(0)], renderer: { renderMode: 'decal', alignment: 'local' }, transform: { rotation: [-90, 0, 0] } },
  ),
  sample('added mesh beside them', { blend: 'additive', intensity: 0.25 }, [[0, 0, 0.5]], mesh('builtin:sphere')),
  sample('driven by custom data', { ...u, uv: { offsetX: { expression: 'custom1.x' } } }, [[0.05, 0, 0.775]], {
    customData: { custom1Mode: 'vector', custom1X: passing(0.25) },
  }),
  sample('twelve numbers', crowded, [[0.05, 0, 0.3875]]),
  sample('twelve on a mesh with a sheet', crowded, [[0.05, 0, 0.3875]], {
    ...mesh('builtin:quad'),
    textureSheetAnimation: { numTilesX: 1, numTilesY: 1 },
  }),
  trail('trail', { ...u, uv: { offsetX: passing(0.25) }, mask: { texture: 'half.png' } }, [[0.05, 0, 0.3625]]),
  sample('twelve on a beam', crowded, [[0.05, 0, 0.3875]], {
    within: 5,
    main: { startSize: 1 },
    transform: { position: [-1, 0, 0] },
    renderer: { renderMode: 'beam', beam: { end: [2, 0, 0] } },
  }),
  trail('twelve on a trail', crowded, [[0.05, 0, 0.3625]]),
  trail('twelve on a ribbon', crowded, [[0.05, 0, 0.3875]], { mode: 'ribbon', attachRibbonsToTransform: true }),
];
