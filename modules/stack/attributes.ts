/** What a particle carries from step to step, and which of it needs a column. */
import { constantNode, isConstant, type Node, type ScalarType } from '../../shaders/language/graph';
import { column } from '../../shaders/language/kernel';
import { type Expression, float, int } from '../../shaders/language/scalars';
import { Schedule } from '../../shaders/language/schedule';
import { broadcast, type Vec3, vec4 } from '../../shaders/language/vectors';
import { attribute, type Attribute, type State } from './attribute';

export const idLow = attribute('idLow', int(0));
export const idHigh = attribute('idHigh', int(0));
/** In steps, like `lifetime`: whole steps add up exactly, where seconds would drift. */
export const age = attribute('age', float(0));
export const lifetime = attribute('lifetime', float(0));
export const position = attribute('position', broadcast(0));
export const velocity = attribute('velocity', broadcast(0));
/** These four are of the last step, for drawing between steps and for modules that go by speed. */
export const animatedVelocity = attribute('animatedVelocity', broadcast(0));
export const extraSpeedShare = attribute('extraSpeedShare', float(0));
export const spin = attribute('spin', broadcast(0));
/** How far a collision took the last move from velocity × step. */
export const bend = attribute('bend', broadcast(0));
/** While a surface pushes it along, the bend is part of its velocity, and this is 1 over the step's seconds. */
export const shove = attribute('shove', float(0));
/** Its last velocity that had a direction, where drawing needs one and the particle can stop. */
export const heading = attribute('heading', broadcast(0));
/** From its free path to where Homing has it. */
export const detour = attribute('detour', broadcast(0));
export const startSpin = attribute('startSpin', broadcast(0));
export const startSize = attribute('startSize', broadcast(0));
export const rotation = attribute('rotation', broadcast(0));
export const startColor = attribute('startColor', vec4(broadcast(0), 0));

/** The total, in simulation space. */
export function velocityOf(state: State): Vec3 {
  return state
    .get(velocity)
    .add(state.get(animatedVelocity))
    .add(state.get(bend).mul(state.get(shove)));
}

/** The attributes of one particle inside a kernel, by scalar part. A part that was never set is zero. */
export class ParticleState implements State {
  readonly written = new Map<string, Node>();

  constructor(private readonly stored: (part: string, type: ScalarType) => Node | undefined = () => undefined) {}

  part(name: string, type: ScalarType): Node {
    return this.written.get(name) ?? this.stored(name, type) ?? constantNode(type, 0);
  }

  get<T extends Expression<T>>({ name, shape }: Attribute<T>): T {
    return shape.withNodes(shape.nodes().map(({ type }, i) => this.part(`${name}.${i}`, type)));
  }

  set<T extends Expression<T>>({ name }: Attribute<T>, value: T): void {
    value.nodes().forEach((node, i) => this.written.set(`${name}.${i}`, node));
  }
}

/** Every part outside `nonZero` is taken as zero, until a step turns out to set it. */
function partsChangedBy(step: (state: ParticleState) => void, nonZero: ReadonlySet<string>): Map<string, Node> {
  const loaded = new Map<string, Node>();
  const probe = new ParticleState((part, type) => {
    if (nonZero.has(part) && !loaded.has(part)) loaded.set(part, column(loaded.size, type));
    return loaded.get(part);
  });
  step(probe);
  const changed = new Map(
    [...probe.written].filter(
      ([part, node]) => node !== loaded.get(part) && (nonZero.has(part) || !isConstant(node, 0)),
    ),
  );
  const grown = new Set([...nonZero, ...changed.keys()]);
  return grown.size > nonZero.size ? partsChangedBy(step, grown) : changed;
}

export class ColumnLayout {
  readonly columns: { readonly part: string; readonly type: ScalarType }[] = [];
  private readonly columnOfPart = new Map<string, number>();

  /**
   * A part that no step changes needs no column if it is always born zero, and shares one with any part that is always
   * born the same. `step` is run once, to see what it changes.
   */
  constructor(births: readonly ParticleState[], step: (state: ParticleState) => void) {
    const born = new Map(births.flatMap(({ written }) => [...written]).filter(([, node]) => !isConstant(node, 0)));
    const changed = partsChangedBy(step, new Set(born.keys()));
    const schedule = new Schedule();
    const columnOfValue = new Map<string, number>();
    for (const [part, { type }] of new Map([...born, ...changed])) {
      const value = changed.has(part) ? part : births.map((birth) => schedule.place(birth.part(part, type)).id).join();
      if (!columnOfValue.has(value)) columnOfValue.set(value, this.columns.push({ part, type }) - 1);
      this.columnOfPart.set(part, columnOfValue.get(value)!);
    }
  }

  /** The particle in the source stream, unless `read` finds its columns elsewhere. */
  load(read = column): ParticleState {
    return new ParticleState((part, type) => {
      const index = this.columnOfPart.get(part);
      return index === undefined ? undefined : read(index, type);
    });
  }

  store(state: ParticleState): Node[] {
    return this.columns.map(({ part, type }) => state.part(part, type));
  }

  /** For `Stream.rearrange`, so that living particles survive a change of structure. */
  columnsFrom(old: ColumnLayout): (number | undefined)[] {
    return this.columns.map(({ part }) => old.columnOfPart.get(part));
  }
}
