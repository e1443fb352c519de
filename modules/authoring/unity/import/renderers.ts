/** A MeshRenderer, a TrailRenderer or a LineRenderer becomes a system of one particle that stands still. */
import { limits } from '../../../base/limits';
import { Pose } from '../../../base/pose';
import type { Say } from '../../../base/report';
import { defaultsOf } from '../../../fields/fields';
import type { Parameter } from '../../../fields/parameters';
import type { MinMaxCurve, PlainGradient, Vector3 } from '../../../fields/values';
import { bareSystem, type System } from '../../../format/effect';
import type { MaterialSettings } from '../../../stack/material-fields';
import { stack } from '../../../stack/stack';
import { readCurve, thinned, within } from '../format/curves';
import { readGradient } from '../format/gradients';
import { at, listAt, numberAt, numbersAt, type Raw, referenceAt, toReference } from '../format/raw';
import type { Assets } from './appearance';
import { componentOf, type GameObject, transformOf } from './hierarchy';
import { withColorsEncoded } from './particle-colors';
import { type StartSignals, waitsFor } from './play-on-awake';

export const rendererTypes = ['MeshRenderer', 'TrailRenderer', 'LineRenderer'];

export interface Stage extends Assets {
  /** How long the effect's particles last. With none, they go on until the game stops them. */
  readonly seconds?: number;
  readonly starts: StartSignals;
  /** Gains the points of each line. */
  readonly parameters: Parameter[];
}

const positive = { min: 0, max: limits.magnitude };
const placed = (position: Vector3): System['transform'] => ({ position, rotation: [0, 0, 0], scale: [1, 1, 1] });

function oneParticle(object: GameObject, renderer: Raw, { seconds }: Stage, say: Say): System {
  const system = bareSystem();
  const burst = { ...defaultsOf(stack.emission.fields.bursts.item), count: 1 };
  const order = within(numberAt(renderer, 'm_SortingOrder'), stack.renderer.fields.sortingOrder, () => {});
  if (numberAt(renderer, 'm_SortingLayerID')) say('left out', 'Renderer: the sorting layer.');
  return {
    ...system,
    transform: transformOf(object.pose),
    main: {
      ...system.main,
      duration: seconds ?? 1,
      // A loop would replace the particle, and cut its trail.
      loop: false,
      startLifetime: seconds ?? 1,
      startSpeed: 0,
      maxParticles: 1,
      scalingMode: 'hierarchy',
      ringBufferMode: seconds ? 'disabled' : 'pauseUntilReplaced',
    },
    emission: { enabled: true, rateOverTime: 0, rateOverDistance: 0, bursts: [burst] },
    renderer: { ...system.renderer, sortingOrder: Math.round(order) },
  };
}

const lasting = ({ seconds }: Stage): string =>
  seconds ? `lasts ${seconds} s, as the other particles do` : 'stays until the effect is stopped';

/** One for each material. */
async function meshSystems(object: GameObject, renderer: Raw, stage: Stage, say: Say): Promise<System[]> {
  const mesh = referenceAt(componentOf(object, 'MeshFilter'), 'm_Mesh');
  const paints = listAt(renderer, 'm_Materials').map(toReference);
  if (!mesh || !paints.some(Boolean)) {
    say('left out', `The MeshRenderer, which has no ${mesh ? 'material' : 'mesh'} until a script gives it one.`);
    return [];
  }
  const parts = await stage.meshes.partsOf(mesh);
  const systems: System[] = [];
  for (const [index, paint] of paints.entries()) {
    if (!paint) continue;
    const base = oneParticle(object, renderer, stage, say);
    // Unity draws the last part again with each further material.
    const part = parts > 1 ? Math.min(index, parts - 1) : undefined;
    const isUncolored = await stage.materials.ignoresColor(paint);
    const model = await stage.meshes.get(mesh, 'Its MeshRenderer is left out.', say, { part, isUncolored });
    if (!model) return [];
    const { settings } = await stage.materials.get(paint, { on: 'mesh', isRenderer: true }, say);
    systems.push({
      ...base,
      renderer: { ...base.renderer, renderMode: 'mesh', model, alignment: 'local' },
      material: { ...settings, enabled: true },
    });
  }
  say('approximated', `Its MeshRenderer became a mesh particle, which casts no shadow and ${lasting(stage)}.`);
  return systems;
}

interface Strip {
  readonly width: MinMaxCurve;
  readonly color: PlainGradient;
  readonly textureMode: System['trails']['textureMode'];
  readonly textureScale: number;
  readonly material: MaterialSettings & { enabled: boolean };
}

/** What trails and lines share. */
async function stripOf(type: string, renderer: Raw, stage: Stage, sayOfObject: Say): Promise<Strip> {
  const say: Say = (kind, text) => sayOfObject(kind, `${type}: ${text}.`);
  const changed = (how: string): void => say('approximated', how);
  const settings = at(renderer, 'm_Parameters');
  if (numberAt(settings, 'alignment') === 1) changed('it faces the camera, and not along its Z axis');
  if (numberAt(settings, 'numCornerVertices') + numberAt(settings, 'numCapVertices') > 0)
    changed('its corners and ends are not rounded');
  if (numberAt(settings, 'textureScale.y', 1) !== 1) say('left out', 'the texture scale across it');
  const paint = toReference(listAt(renderer, 'm_Materials')[0]);
  if (!paint) changed('it has no material, so a soft beam stands in');
  const curve = { minMaxState: 1, scalar: at(settings, 'widthMultiplier'), maxCurve: at(settings, 'widthCurve') };
  const hasKeys = listAt(curve.maxCurve, 'm_Curve').length > 0;
  const { textureMode, textureScale } = stack.trails.fields;
  const material = paint ? (await stage.materials.get(paint, { on: 'trail' }, sayOfObject)).settings : undefined;
  return {
    width: readCurve(hasKeys ? curve : (curve.scalar ?? 1), 1, positive, changed),
    color: readGradient({ minMaxState: 1, maxGradient: at(settings, 'colorGradient') }, changed),
    textureMode: textureMode.options[numberAt(settings, 'textureMode')] ?? 'stretch',
    textureScale: within(numberAt(settings, 'textureScale.x', 1), textureScale, changed),
    material: { ...(material ?? bareSystem().material), enabled: true },
  };
}

/** Unity decodes the colours of trails and lines only if told to, which it can be since 2022. */
const inColorSpace = (system: System, renderer: Raw, { space }: Stage, say: Say): System =>
  numberAt(renderer, 'm_ApplyActiveColorSpace')
    ? system
    : space.choose({ gamma: system, linear: withColorsEncoded(system) }, say);

async function trailSystems(object: GameObject, renderer: Raw, stage: Stage, say: Say): Promise<System[]> {
  const { width, color, material, ...texture } = await stripOf('TrailRenderer', renderer, stage, say);
  const base = oneParticle(object, renderer, stage, say);
  const held = (name: string, absent: number): number =>
    within(numberAt(renderer, name, absent), positive, (how) => say('approximated', `TrailRenderer: ${how}.`));
  const seconds = held('m_Time', 5);
  const startLifetime = stage.seconds ?? Math.max(seconds, 0.01);
  const startOn = numberAt(renderer, 'm_Emitting', 1) ? '' : stage.starts.add(`emit ${object.name}`);
  if (startOn) say('approximated', `TrailRenderer: Emitting is off, ${waitsFor(startOn)}`);
  if (numberAt(renderer, 'm_Autodestruct')) say('left out', 'TrailRenderer: Autodestruct.');
  say(
    'approximated',
    `Its TrailRenderer became the trail of one particle, which ${lasting(stage)}. It shows in motion.`,
  );
  const system: System = {
    ...base,
    main: { ...base.main, startLifetime, startOn },
    renderer: { ...base.renderer, renderMode: 'none' },
    trails: {
      ...base.trails,
      ...texture,
      enabled: true,
      lifetime: Math.min(seconds / startLifetime, 1),
      minVertexDistance: held('m_MinVertexDistance', 0.1),
      worldSpace: true,
      widthOverTrail: width,
      colorOverTrail: color,
    },
  };
  // An object's scale does not widen its trail.
  const transform = placed(base.transform.position);
  return [{ ...inColorSpace(system, renderer, stage, say), transform, trailMaterial: material }];
}

function pointsOf({ pose }: GameObject, renderer: Raw, say: Say): Vector3[] {
  const stored = listAt(renderer, 'm_Positions');
  const closed = numberAt(renderer, 'm_Loop') && stored.length > 2 ? [...stored, stored[0]] : stored;
  const kept = thinned(closed, limits.pathPoints + 1, () =>
    say('approximated', `LineRenderer: its ${stored.length} points were thinned to ${limits.pathPoints + 1}.`),
  );
  return kept.map((point) => {
    const place = new Pose();
    place.values.set(numbersAt({ point }, 'point', 'xyz', [0, 0, 0]).map((part) => part || 0));
    return transformOf(numberAt(renderer, 'm_UseWorldSpace', 1) ? place : place.applyParent(pose)).position;
  });
}

async function lineSystems(object: GameObject, renderer: Raw, stage: Stage, say: Say): Promise<System[]> {
  const [start, ...path] = pointsOf(object, renderer, say);
  const { parameters } = stage;
  if (path.length === 0 || parameters.length === limits.parameters) {
    const why = path.length === 0 ? 'which has no line until a script sets its points' : 'for the limit of parameters';
    say('left out', `The LineRenderer, ${why}.`);
    return [];
  }
  const { width, color, material, textureMode, textureScale } = await stripOf('LineRenderer', renderer, stage, say);
  const name = parameters.length > 0 ? `line${parameters.length + 1}` : 'line';
  parameters.push(path.length > 1 ? { name, type: 'path', default: path } : { name, type: 'point', default: path[0] });
  say('approximated', `Its LineRenderer became a beam through the parameter "${name}", and ${lasting(stage)}.`);
  if (numberAt(renderer, 'm_UseWorldSpace', 1))
    say('approximated', "LineRenderer: its points were the world's, and now move with the effect.");
  const base = oneParticle(object, renderer, stage, say);
  const tinted = inColorSpace({ ...base, trails: { ...base.trails, colorOverTrail: color } }, renderer, stage, say);
  const beam: System['renderer']['beam'] = {
    ...base.renderer.beam,
    target: name,
    widthOverBeam: width,
    colorOverBeam: tinted.trails.colorOverTrail,
    textureMode: textureMode === 'tile' || textureMode === 'static' ? 'tile' : 'stretch',
    textureScale: textureScale * (textureMode === 'repeatPerSegment' ? path.length : 1),
    segments: Math.ceil(base.renderer.beam.segments / path.length),
  };
  return [{ ...base, transform: placed(start), renderer: { ...base.renderer, renderMode: 'beam', beam }, material }];
}

/** They stand in the effect's space, and have no names yet. */
export function systemsOfRenderer(type: string, ...args: [GameObject, Raw, Stage, Say]): Promise<System[]> {
  return (type === 'MeshRenderer' ? meshSystems : type === 'TrailRenderer' ? trailSystems : lineSystems)(...args);
}
