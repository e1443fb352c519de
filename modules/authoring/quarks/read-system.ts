import type { Say } from '../../base/report';
import { renderer } from '../../stack/renderer';
import type { Draft } from './behaviors';
import type { QuarksFiles } from './files';
import type { QuarksFile, QuarksSystem } from './quarks-file';
import { anglesOf, curveOf, degrees, gradientOf, meanOf } from './values';

type Settings = Draft[string];

/** By three.quarks' numbers. Its trails have no particles of their own to draw. */
const renderModes = ['billboard', 'stretch', 'mesh', 'none', 'horizontalBillboard', 'verticalBillboard'];
const [stretched, modelled, trailing] = [1, 2, 3];
const sweeps = ['random', 'loop', 'pingPong', 'burstSpread'];
const blends: Record<number, string> = { 0: 'opaque', 2: 'additive', 4: 'multiply' };
/** A trail of three.quarks has a point for each frame. */
const framesPerSecond = 60;

const meanSize = ({ startSize }: QuarksSystem): number =>
  meanOf(startSize.type === 'Vector3Function' ? startSize.x : startSize);

function mainOf(source: QuarksSystem, say: Say): Settings {
  const { startSize: size, startLife, duration, emissionBursts } = source;
  const [startRotationX, startRotationY, startRotation] = anglesOf(source.startRotation, say);
  const perLoop = emissionBursts.reduce((sum, { count }) => sum + meanOf(count), 0);
  const alive = meanOf(source.emissionOverTime) * meanOf(startLife) + perLoop * Math.ceil(meanOf(startLife) / duration);
  return {
    duration,
    loop: source.looping,
    prewarm: source.prewarm,
    startLifetime: curveOf(startLife),
    startSpeed: curveOf(source.startSpeed),
    ...(size.type === 'Vector3Function'
      ? { startSize3D: true, startSize: curveOf(size.x), startSizeY: curveOf(size.y), startSizeZ: curveOf(size.z) }
      : { startSize: curveOf(size) }),
    ...((startRotationX || startRotationY) && { startRotation3D: true, startRotationX, startRotationY }),
    startRotation,
    startColor: gradientOf(source.startColor, say),
    simulationSpace: source.worldSpace ? 'world' : 'local',
    scalingMode: 'hierarchy',
    // three.quarks has no such limit.
    maxParticles: Math.min(Math.max(Math.ceil(4 * alive) || 0, 10_000), 1_000_000),
    stopAction: source.autoDestroy ? 'destroy' : 'none',
  };
}

function shapeOf({ shape }: QuarksSystem, files: QuarksFiles, say: Say): Settings {
  const { type, radius, thickness, width, height } = shape;
  if (type === 'mesh_surface')
    return { shapeType: 'mesh', mesh: files.model(shape.mesh, say), meshShapeType: 'triangle' };
  if (type === 'grid' || type === 'rectangle') {
    say('approximated', `A ${type} has become a filled rectangle that emits along Z.`);
    return { shapeType: 'rectangle', scale: [width, height, 1] };
  }
  if (!['cone', 'circle', 'donut', 'sphere', 'hemisphere'].includes(type)) {
    if (type === 'point')
      say(
        'approximated',
        'A point gives every particle its whole Start Speed, where three.quarks gives a random share.',
      );
    else say('left out', `The shape ${type.slice(0, 60)}.`);
    return { shapeType: 'sphere', radius: 0.0001 };
  }
  if (thickness > 0 && type !== 'cone')
    say('approximated', 'Births are spread evenly through the shape, and no closer at its middle.');
  return {
    shapeType: type,
    radius,
    radiusThickness: thickness,
    arc: Math.min(shape.arc * degrees, 360),
    arcMode: sweeps[shape.mode] ?? 'random',
    arcSpread: shape.spread,
    arcSpeed: curveOf(shape.speed ?? 1),
    ...(type === 'cone' && { angle: Math.min(shape.angle * degrees, 90) }),
    ...(type === 'donut' && { donutRadius: shape.donutRadius }),
  };
}

function rendererOf(source: QuarksSystem, files: QuarksFiles, say: Say): Settings {
  const { speedFactor = 0, lengthFactor = 2 } = source.rendererEmitterSettings;
  const { renderMode: mode } = source;
  const { min, max } = renderer.fields.sortingOrder;
  if (source.layers !== 1) say('left out', "Its layers. Set the instance's layerMask in the game.");
  return {
    renderMode: renderModes[mode] ?? 'billboard',
    sortingOrder: Math.min(Math.max(Math.round(source.renderOrder), min), max),
    maxParticleSize: 10,
    ...(mode === stretched && { lengthScale: lengthFactor, velocityScale: speedFactor * meanSize(source) }),
    ...(mode === modelled && { model: files.model(source.instancingGeometry, say), alignment: 'local' }),
  };
}

function materialOf(source: QuarksSystem, { materials }: QuarksFile, files: QuarksFiles, say: Say): Settings {
  const material = materials.find(({ uuid }) => uuid === source.material);
  if (!material) return (say('missing', 'Its material is not in the file.'), {});
  const { type, map, blending, transparent, alphaTest } = material;
  const blend = blends[blending] ?? (transparent ? 'alpha' : 'opaque');
  const lit = /Standard|Physical/.test(type);
  if (blending === 3 || blending === 5)
    say('approximated', 'Subtractive or custom blending has become alpha blending.');
  if (lit) say('approximated', 'A lit material is diffuse, with its colour map alone.');
  else if (type !== 'MeshBasicMaterial') say('approximated', `A ${type.slice(0, 60)} is drawn as a plain texture.`);
  return {
    texture: map ? (files.image(map, say) ?? '') : 'builtin:white',
    blend,
    lit,
    ...(blend === 'opaque' && { alphaCutoff: alphaTest }),
    ...(source.softParticles && { softDistance: Math.max(source.softFarFade, 0) }),
    ...(source.blendTiles && { flipbookBlending: true }),
  };
}

/** All but its behaviours. */
export function readSystem(source: QuarksSystem, file: QuarksFile, files: QuarksFiles, say: Say): Draft {
  const { uTileCount: numTilesX, vTileCount: numTilesY } = source;
  const draft: Draft = {
    main: mainOf(source, say),
    emission: {
      rateOverTime: curveOf(source.emissionOverTime),
      rateOverDistance: curveOf(source.emissionOverDistance),
      bursts: source.emissionBursts.map(({ time, count, probability }) => ({
        time,
        count: curveOf(count),
        probability,
      })),
    },
    shape: shapeOf(source, files, say),
    renderer: rendererOf(source, files, say),
    material: materialOf(source, file, files, say),
  };
  if (numTilesX * numTilesY > 1)
    draft.textureSheetAnimation = {
      numTilesX,
      numTilesY,
      frameOverTime: 0,
      startFrame: curveOf(source.startTileIndex, 1 / (numTilesX * numTilesY)),
    };
  const { renderMode: mode } = source;
  if (mode !== trailing) return draft;
  const { startLength = 30, followLocalOrigin } = source.rendererEmitterSettings;
  say('approximated', `A trail's length in frames is taken at ${framesPerSecond} a second.`);
  if (followLocalOrigin) say('left out', "A trail's following of its emitter.");
  const lifetime = Math.min(meanOf(startLength) / framesPerSecond / meanOf(source.startLife), 1) || 1;
  return {
    ...draft,
    trails: { lifetime, minVertexDistance: 0.05, dieWithParticles: false },
    trailMaterial: draft.material,
  };
}
