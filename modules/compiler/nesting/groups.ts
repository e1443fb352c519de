/** Turns groups into systems that emit nothing, and hands their delay and scale on to the systems in them. */
import { evaluateCurve } from '../../fields/curves';
import { isExpression, type MinMaxCurve, type Vector3 } from '../../fields/values';
import { allSystems, bareSystem, type Effect, type System } from '../../format/effect';
import { linksOf } from '../../format/links';
import { isContainer } from '../../format/nesting';
import { drawsParticles } from '../../stack/render-modes/render-modes';
import { multiplied, withResult } from './curve-edits';

const bare = bareSystem();
const idle: System = {
  ...bare,
  main: { ...bare.main, loop: false, duration: 0.01, startLifetime: 0, maxParticles: 0 },
  renderer: { ...bare.renderer, renderMode: 'none' },
};

/** From the most careful. */
const cullingModes = ['alwaysSimulate', 'pauseAndCatchup', 'automatic', 'pause'] as const;
const stopActions = ['destroy', 'disable'] as const;

/** What the groups above a system ask of it. */
interface Above {
  readonly delay: number;
  readonly scale: number;
  /** By this much its parent has been made larger than the file says. */
  readonly swelling: number;
}

/** The seconds that the containers in a line, from the top level down, add. A Start On counts from its signal. */
export function delayOf(line: readonly System[]): number {
  return line.reduce(delayAfter, 0);
}

const delayAfter = (delay: number, system: System): number =>
  (system.main.startOn ? 0 : delay) + (isContainer(system) ? (system.main.startDelay as number) : 0);

/** The even scale that changes a volume as much. */
export const meanScale = ([x, y, z]: ArrayLike<number> & Iterable<number>): number =>
  x === y && y === z ? Math.abs(x) : Math.cbrt(Math.abs(x * y * z));

export const scaledVector = ([x, y, z]: Vector3, factor: number): Vector3 => [x * factor, y * factor, z * factor];

function later(delay: MinMaxCurve, seconds: number): MinMaxCurve {
  if (isExpression(delay)) return { expression: withResult(delay.expression, (own) => `max(${own}, 0) + ${seconds}`) };
  const [min, max] = [0, 1].map((random) => Math.max(0, evaluateCurve(delay, 0, random)) + seconds);
  return min === max ? min : { min, max };
}

/** A prewarm would skip the delay. */
function delayed(system: System, seconds: number): System {
  if (seconds === 0) return system;
  const { main } = system;
  const own = main.prewarm && main.loop ? 0 : main.startDelay;
  return { ...system, main: { ...main, prewarm: false, startDelay: later(own, seconds * main.simulationSpeed) } };
}

/** The scaling mode Local ignores parents, so such a system takes the groups' scale as its own. Gravity keeps arcs in shape. */
function scaled(system: System, { scale, swelling }: Above): { system: System; swelling: number } {
  if (scale === 1 && swelling === 1) return { system, swelling };
  const { main, transform } = system;
  const factor = main.scalingMode === 'local' && !isContainer(system) ? scale : 1 / swelling;
  return {
    system: {
      ...system,
      transform: {
        ...transform,
        position: scaledVector(transform.position, 1 / swelling),
        scale: scaledVector(transform.scale, factor),
      },
      main: main.scalingMode === 'shape' ? main : { ...main, gravityModifier: multiplied(main.gravityModifier, scale) },
    },
    // Under a scale of 0, nothing has a size or a place to keep.
    swelling: swelling * factor || 1,
  };
}

/** An effect goes by its top-level systems for culling and for its stop action, so a group speaks for those in it. */
function standIn({ name, active, transform, main, nested }: System, children: readonly System[]): System {
  const cullingMode = cullingModes.find((mode) => children.some((child) => child.main.cullingMode === mode)) ?? 'pause';
  const action = stopActions.find((each) => !nested && children.some((child) => child.main.stopAction === each));
  const { startOn, stopOn } = main;
  const own = { ...idle.main, startOn, stopOn, cullingMode, stopAction: action ?? 'none' } as const;
  return { ...idle, name, active, transform, main: own, children };
}

/** What a group or a nested effect becomes. */
export const isEmptyParent = ({ main, renderer, children }: System): boolean =>
  children.length > 0 && main.maxParticles === 0 && !drawsParticles({ renderer });

const nothingAbove: Above = { delay: 0, scale: 1, swelling: 1 };

/** `open` gives what becomes of a container that has handed its part on. One that is not opened keeps what it is handed. */
function handedDown(effect: Effect, isOpened: (container: System) => boolean, open: typeof standIn): Effect {
  const subEmitters = linksOf(allSystems(effect)).flatMap((links) => links.subEmitters);
  let visited = 0;
  const convert = (given: System, above: Above): System => {
    const isSubEmitter = subEmitters.includes(visited++);
    const { system, swelling } = scaled(given, above);
    const delay = delayAfter(above.delay, given);
    const isKept = isContainer(given) && !isOpened(given);
    const scale = above.scale * (isContainer(given) ? meanScale(given.transform.scale) : 1);
    const children = given.children.map((child) => convert(child, isKept ? nothingAbove : { delay, scale, swelling }));
    if (isKept) return { ...system, main: { ...given.main, startDelay: delay }, children };
    if (isContainer(given)) return open(system, children);
    const timed = isSubEmitter ? system : delayed(system, delay);
    return children.every((child, i) => child === given.children[i]) ? timed : { ...timed, children };
  };
  return { ...effect, systems: effect.systems.map((system) => convert(system, nothingAbove)) };
}

/** A system that no group changes stays the same object. */
export const withoutGroups = (effect: Effect): Effect => handedDown(effect, () => true, standIn);

/** For taking one group away: the systems in it then have its delay and its sizes themselves. */
export function withGroupHandedDown(effect: Effect, group: System): Effect {
  return handedDown(
    effect,
    (container) => container === group,
    (system, children) => ({ ...system, children }),
  );
}
