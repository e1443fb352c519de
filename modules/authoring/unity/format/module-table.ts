/** Where each field of each module lies in a Unity 6 file. Import and export both go by this table. */
import type { ModuleName, StackSettings } from '../../../stack/stack';
import { named, nothing, type Raw } from './raw';

export interface Row {
  /** From the module's block; from the component if it starts with `/`. */
  readonly path: string;
  /** Kunai's value is Unity's times this. */
  readonly scale?: number;
  /** Kunai's option for each of Unity's numbers, where they do not simply count the field's options. */
  readonly options?: Readonly<Record<number, string>>;
  /** What each of those numbers stands for, where Kunai's option is only the nearest. */
  readonly nearest?: Readonly<Record<number, string>>;
  /** For the items of a list. */
  readonly item?: Layout;
}

export interface Layout<Name extends string = string> {
  /** `null` marks a field that refers to other objects or files, and so has code of its own. */
  readonly rows: { readonly [Field in Name]?: string | Row | null };
  /** What Unity has besides, as a new system has it. */
  readonly rest?: Raw;
  /** Those of `rest` whose change alters the effect, and what to call them in a report. */
  readonly lost?: Readonly<Record<string, string>>;
}

interface ModuleLayout<Name extends string = string> extends Layout<Name> {
  /** Empty for the renderer, which is a component of its own. */
  readonly block: string;
}

export type MappedModule = Exclude<ModuleName, 'material' | 'trailMaterial'>;

const radians = (path: string): Row => ({ path, scale: 180 / Math.PI });
const same = <Name extends string>(...names: Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name): [string, string] => [name, name])) as Record<Name, string>;

const everyLayer = { serializedVersion: 2, m_Bits: 4294967295 };
const sizeRows = { size: 'curve', x: 'curve', ...same('y', 'z', 'separateAxes') };
const spinRows = { x: radians('x'), y: radians('y'), z: radians('curve'), separateAxes: 'separateAxes' };

const sweepRows = (name: string, path: string): Record<string, string> => ({
  [`${name}Mode`]: `${path}.mode`,
  [`${name}Spread`]: `${path}.spread`,
  [`${name}Speed`]: `${path}.speed`,
});

const axes = [...'XYZW'];
const streamRows = (i: number): Record<string, string> => ({
  [`custom${i + 1}Mode`]: `mode${i}`,
  [`custom${i + 1}Color`]: `color${i}`,
  ...Object.fromEntries(axes.map((axis, part) => [`custom${i + 1}${axis}`, `vector${i}_${part}`])),
});
const streamRest = (i: number): Raw => ({
  [`vectorComponentCount${i}`]: 4,
  [`colorLabel${i}`]: 'Color',
  ...Object.fromEntries(axes.map((axis, part) => [`vectorLabel${i}_${part}`, axis])),
});

const table: { readonly [Name in MappedModule]: ModuleLayout<keyof StackSettings[Name] & string> } = {
  main: {
    block: 'InitialModule',
    rows: {
      duration: '/lengthInSec',
      simulationSpeed: '/simulationSpeed',
      stopAction: '/stopAction',
      cullingMode: '/cullingMode',
      ringBufferMode: '/ringBufferMode',
      ringBufferLoopRange: '/ringBufferLoopRange',
      loop: '/looping',
      prewarm: '/prewarm',
      startDelay: '/startDelay',
      simulationSpace: '/moveWithTransform',
      customSimulationSpace: null,
      scalingMode: { path: '/scalingMode', options: ['hierarchy', 'local', 'shape'] },
      ...same('startLifetime', 'startSpeed', 'startColor', 'startSize', 'startSizeY', 'startSizeZ'),
      startRotationX: radians('startRotationX'),
      startRotationY: radians('startRotationY'),
      startRotation: radians('startRotation'),
      flipRotation: 'randomizeRotationDirection',
      maxParticles: 'maxNumParticles',
      startSize3D: 'size3D',
      startRotation3D: 'rotation3D',
      gravityModifier: 'gravityModifier',
    },
    rest: {
      '/serializedVersion': 8,
      '/emitterVelocityMode': 0,
      '/playOnAwake': 1,
      '/useUnscaledTime': 0,
      '/autoRandomSeed': 1,
      '/moveWithCustomTransform': nothing,
      '/randomSeed': 0,
      serializedVersion: 3,
      gravitySource: 0,
      customEmitterVelocity: named('xyz', [0, 0, 0]),
    },
    lost: {
      '/playOnAwake': 'Play On Awake being off (it plays with the effect)',
      '/useUnscaledTime': 'unscaled time',
      '/autoRandomSeed': "its fixed random seed (it takes the effect's)",
      gravitySource: '2D gravity',
      customEmitterVelocity: 'the custom emitter velocity',
    },
  },
  shape: {
    block: 'ShapeModule',
    rows: {
      shapeType: {
        path: 'type',
        options: {
          0: 'sphere',
          2: 'hemisphere',
          4: 'cone',
          5: 'box',
          6: 'mesh',
          8: 'coneVolume',
          10: 'circle',
          12: 'singleSidedEdge',
          13: 'mesh',
          14: 'mesh',
          15: 'boxShell',
          16: 'boxEdge',
          17: 'donut',
          18: 'rectangle',
          19: 'rectangle',
          20: 'rectangle',
        },
        nearest: { 19: 'Sprite', 20: 'Sprite Renderer' },
      },
      ...same('angle', 'length', 'boxThickness', 'radiusThickness', 'donutRadius'),
      position: 'm_Position',
      rotation: 'm_Rotation',
      scale: 'm_Scale',
      meshShapeType: 'placementMode',
      normalOffset: 'm_MeshNormalOffset',
      ...sweepRows('meshSpawn', 'm_MeshSpawn'),
      mesh: null,
      useMeshColors: 'm_UseMeshColors',
      useTexture: null,
      texture: null,
      textureClipChannel: 'm_TextureClipChannel',
      textureClipThreshold: 'm_TextureClipThreshold',
      textureColorAffectsParticles: 'm_TextureColorAffectsParticles',
      textureAlphaAffectsParticles: 'm_TextureAlphaAffectsParticles',
      textureBilinearFiltering: 'm_TextureBilinearFiltering',
      ...same('alignToDirection', 'randomDirectionAmount', 'sphericalDirectionAmount', 'randomPositionAmount'),
      radius: 'radius.value',
      ...sweepRows('radius', 'radius'),
      arc: 'arc.value',
      ...sweepRows('arc', 'arc'),
    },
    rest: {
      serializedVersion: 6,
      m_MeshMaterialIndex: 0,
      m_Mesh: nothing,
      m_MeshRenderer: nothing,
      m_SkinnedMeshRenderer: nothing,
      m_Sprite: nothing,
      m_SpriteRenderer: nothing,
      m_UseMeshMaterialIndex: 0,
      m_Texture: nothing,
      m_TextureUVChannel: 0,
    },
    lost: {
      m_UseMeshMaterialIndex: 'emitting from one material alone',
      m_TextureUVChannel: "the texture's UV channel",
    },
  },
  emission: {
    block: 'EmissionModule',
    rows: {
      ...same('rateOverTime', 'rateOverDistance'),
      bursts: {
        path: 'm_Bursts',
        item: {
          rows: { time: 'time', count: 'countCurve', ...same('cycleCount', 'repeatInterval', 'probability') },
          rest: { serializedVersion: 2 },
        },
      },
    },
    rest: { serializedVersion: 4, m_BurstCount: 0 },
  },
  sizeOverLifetime: { block: 'SizeModule', rows: sizeRows },
  rotationOverLifetime: { block: 'RotationModule', rows: spinRows },
  colorOverLifetime: { block: 'ColorModule', rows: { color: 'gradient' } },
  textureSheetAnimation: {
    block: 'UVModule',
    rows: {
      ...same('timeMode', 'fps', 'frameOverTime', 'startFrame', 'speedRange', 'rowIndex'),
      numTilesX: 'tilesX',
      numTilesY: 'tilesY',
      animation: 'animationType',
      cycleCount: 'cycles',
      rowMode: { path: 'rowMode', options: ['custom', 'random', 'random'], nearest: { 2: 'Mesh Index' } },
    },
    rest: { serializedVersion: 2, mode: 0, uvChannelMask: -1, sprites: [{ sprite: nothing }], flipU: 0, flipV: 0 },
    lost: { uvChannelMask: 'the choice of UV channels' },
  },
  velocityOverLifetime: {
    block: 'VelocityModule',
    rows: {
      ...same('x', 'y', 'z'),
      orbitalX: radians('orbitalX'),
      orbitalY: radians('orbitalY'),
      orbitalZ: radians('orbitalZ'),
      ...same('orbitalOffsetX', 'orbitalOffsetY', 'orbitalOffsetZ', 'radial', 'speedModifier'),
      space: 'inWorldSpace',
    },
  },
  inheritVelocity: { block: 'InheritVelocityModule', rows: { mode: 'm_Mode', curve: 'm_Curve' } },
  lifetimeByEmitterSpeed: { block: 'LifetimeByEmitterSpeedModule', rows: { curve: 'm_Curve', range: 'm_Range' } },
  forceOverLifetime: {
    block: 'ForceModule',
    rows: { ...same('x', 'y', 'z'), space: 'inWorldSpace', randomized: 'randomizePerFrame' },
  },
  externalForces: {
    block: 'ExternalForcesModule',
    rows: {
      multiplierCurve: 'multiplierCurve',
      influenceFilter: { path: 'influenceFilter', options: ['all', 'list', 'all'] },
    },
    rest: { serializedVersion: 2, influenceMask: everyLayer, influenceList: [] },
    lost: { influenceMask: 'the layer mask' },
  },
  limitVelocityOverLifetime: {
    block: 'ClampVelocityModule',
    rows: {
      limitX: 'x',
      limitY: 'y',
      limitZ: 'z',
      limit: 'magnitude',
      separateAxes: 'separateAxis',
      space: 'inWorldSpace',
      ...same('multiplyDragByParticleSize', 'multiplyDragByParticleVelocity', 'dampen', 'drag'),
    },
  },
  noise: {
    block: 'NoiseModule',
    rows: {
      ...same('strength', 'strengthY', 'strengthZ', 'separateAxes', 'frequency', 'damping'),
      octaveCount: 'octaves',
      ...same('octaveMultiplier', 'octaveScale', 'scrollSpeed', 'remap', 'remapY', 'remapZ', 'remapEnabled'),
      ...same('positionAmount', 'rotationAmount', 'sizeAmount'),
    },
    rest: { quality: 2 },
    lost: { quality: 'the lower quality (it is always 3D)' },
  },
  sizeBySpeed: { block: 'SizeBySpeedModule', rows: { ...sizeRows, range: 'range' } },
  rotationBySpeed: { block: 'RotationBySpeedModule', rows: { ...spinRows, range: 'range' } },
  colorBySpeed: { block: 'ColorBySpeedModule', rows: { color: 'gradient', range: 'range' } },
  collision: {
    block: 'CollisionModule',
    rows: {
      type: 'type',
      colliders: null,
      dampen: 'm_Dampen',
      bounce: 'm_Bounce',
      lifetimeLoss: 'm_EnergyLossOnCollision',
      ...same('minKillSpeed', 'maxKillSpeed', 'radiusScale'),
      sendCollisionMessages: 'collisionMessages',
    },
    rest: {
      serializedVersion: 4,
      collisionMode: 0,
      colliderForce: 0,
      multiplyColliderForceByParticleSize: 0,
      multiplyColliderForceByParticleSpeed: 0,
      multiplyColliderForceByCollisionAngle: 1,
      m_Planes: [],
      collidesWith: everyLayer,
      maxCollisionShapes: 256,
      quality: 0,
      voxelSize: 0.5,
      collidesWithDynamic: 1,
      interiorCollisions: 0,
    },
    lost: {
      collisionMode: '2D mode',
      colliderForce: 'the force on colliders',
      collidesWith: 'the layer mask',
      collidesWithDynamic: 'ignoring dynamic colliders',
    },
  },
  trigger: {
    block: 'TriggerModule',
    rows: { colliders: null, ...same('inside', 'outside', 'enter', 'exit', 'radiusScale') },
    rest: { serializedVersion: 2, colliderQueryMode: 0, primitives: [] },
  },
  subEmitters: {
    block: 'SubModule',
    rows: {
      subEmitters: {
        path: 'subEmitters',
        item: {
          rows: { emitter: null, ...same('type', 'properties', 'emitProbability') },
          rest: { serializedVersion: 3, emitter: nothing },
        },
      },
    },
    rest: { serializedVersion: 2 },
  },
  lights: {
    block: 'LightsModule',
    rows: {
      ratio: 'ratio',
      color: null,
      useRandomDistribution: 'randomDistribution',
      useParticleColor: 'color',
      sizeAffectsRange: 'range',
      alphaAffectsIntensity: 'intensity',
      range: 'rangeCurve',
      intensity: 'intensityCurve',
      maxLights: 'maxLights',
    },
    rest: { light: nothing },
  },
  trails: {
    block: 'TrailModule',
    rows: {
      ...same('mode', 'ratio', 'lifetime', 'minVertexDistance', 'textureMode', 'ribbonCount', 'worldSpace'),
      textureScale: 'textureScale.x',
      ...same('dieWithParticles', 'sizeAffectsWidth', 'sizeAffectsLifetime', 'inheritParticleColor'),
      ...same('attachRibbonsToTransform', 'colorOverLifetime', 'widthOverTrail', 'colorOverTrail'),
    },
    rest: {
      'textureScale.x': 1,
      'textureScale.y': 1,
      shadowBias: 0.5,
      generateLightingData: 0,
      splitSubEmitterRibbons: 0,
    },
    lost: {
      'textureScale.y': 'the texture scale across the trail',
      splitSubEmitterRibbons: 'a ribbon for each parent',
    },
  },
  customData: {
    block: 'CustomDataModule',
    rows: { ...streamRows(0), ...streamRows(1) },
    rest: { ...streamRest(0), ...streamRest(1) },
  },
  renderer: {
    block: '',
    rows: {
      renderMode: {
        path: 'm_RenderMode',
        options: ['billboard', 'stretch', 'horizontalBillboard', 'verticalBillboard', 'mesh', 'none'],
      },
      model: null,
      sortMode: 'm_SortMode',
      minParticleSize: 'm_MinParticleSize',
      maxParticleSize: 'm_MaxParticleSize',
      velocityScale: 'm_VelocityScale',
      lengthScale: 'm_LengthScale',
      sortingFudge: 'm_SortingFudge',
      sortingOrder: 'm_SortingOrder',
      alignment: 'm_RenderAlignment',
      pivot: 'm_Pivot',
      flip: 'm_Flip',
    },
    rest: {
      serializedVersion: 7,
      m_Enabled: 1,
      m_CastShadows: 0,
      m_ReceiveShadows: 0,
      m_DynamicOccludee: 1,
      m_StaticShadowCaster: 0,
      m_MotionVectors: 1,
      m_LightProbeUsage: 0,
      m_ReflectionProbeUsage: 0,
      m_RenderingLayerMask: 1,
      m_RendererPriority: 0,
      m_Materials: [],
      m_SortingLayerID: 0,
      m_SortingLayer: 0,
      m_MaskInteraction: 0,
      m_MeshDistribution: 0,
      m_CameraVelocityScale: 0,
      m_NormalDirection: 1,
      m_ShadowBias: 0,
      m_EnableGPUInstancing: 1,
      m_ApplyActiveColorSpace: 1,
      m_AllowRoll: 1,
      m_FreeformStretching: 0,
      m_RotateWithStretchDirection: 1,
      m_UseCustomVertexStreams: 0,
      m_VertexStreams: '00010304',
      m_UseCustomTrailVertexStreams: 0,
      m_TrailVertexStreams: '00010304',
      ...Object.fromEntries(['', 1, 2, 3].map((slot) => [`m_Mesh${slot}`, nothing])),
      ...Object.fromEntries(['', 1, 2, 3].map((slot) => [`m_MeshWeighting${slot}`, 1])),
    },
    lost: {
      m_CastShadows: 'casting shadows',
      m_SortingLayerID: 'the sorting layer',
      m_MaskInteraction: 'sprite masking',
      m_CameraVelocityScale: "stretching by the camera's speed",
      m_NormalDirection: 'the normal direction',
      m_AllowRoll: 'not rolling with the camera',
      m_FreeformStretching: 'freeform stretching',
      m_UseCustomVertexStreams: 'custom vertex streams',
      m_UseCustomTrailVertexStreams: 'custom vertex streams for trails',
    },
  },
};

export const moduleTable = Object.entries(table) as [MappedModule, ModuleLayout][];

export function rowsOf({ rows }: Layout): [string, Row][] {
  return Object.entries(rows).flatMap(([name, row]) =>
    row ? [[name, typeof row === 'string' ? { path: row } : row]] : [],
  );
}

/** From the component. */
export function fullPath(block: string, path: string): string {
  if (path.startsWith('/')) return path.slice(1);
  return block === '' ? path : `${block}.${path}`;
}
