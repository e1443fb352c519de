/** What a particle carries from step to step, and which of it needs a column. */
import { constantNode, isConstant, type Node, type ScalarType } from '../../kernel/graph';
import { column } from '../../kernel/kernel';
import { type Expression, float, int } from '../../kernel/scalars';
import { Schedule } from '../../kernel/schedule';
import { splat, vec4 } from '../../kernel/vectors';

export interface Attribute<T extends Expression<T>> {
  readonly name: string;
  /** Any value of its type. */
  readonly shape: T;
}

export function attribute<T extends Expression<T>>(name: string, shape: T): Attribute<T> {
  return { name, shape };
}

export const idLow = attribute('idLow', int(0));
export const idHigh = attribute('idHigh', int(0));
/** In steps, like `lifetime`: whole steps add up exactly, where seconds would drift. */
export const age = attribute('age', float(0));
export const lifetime = attribute('lifetime', float(0));
export const position = attribute('position', splat(0));
export const velocity = attribute('velocity', splat(0));
export const startSize = attribute('startSize', splat(0));
export const rotation = attribute('rotation', splat(0));
export const startColor = attribute('startColor', vec4(splat(0), 0));

/** The attributes of one particle inside a kernel, by scalar part. A part that was never set is zero. */
export class ParticleState {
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

export class ColumnLayout {
  readonly columns: { readonly part: string; readonly type: ScalarType }[] = [];
  private readonly columnOfPart = new Map<string, number>();

  /**
   * A part that no step changes needs no column if it is born zero, and shares one with any part born the same.
   * `step` is run once, to see what it changes.
   */
  constructor(born: ParticleState, step: (state: ParticleState) => void) {
    const before = new Map<string, Node>();
    const probe = new ParticleState((part, type) => {
      if (!before.has(part)) before.set(part, column(before.size, type));
      return before.get(part);
    });
    step(probe);
    const changed = new Map([...probe.written].filter(([part, node]) => node !== before.get(part)));

    const schedule = new Schedule();
    const columnOfValue = new Map<unknown, number>();
    for (const [part, node] of new Map([...born.written, ...changed])) {
      if (!changed.has(part) && isConstant(node, 0)) continue;
      const value = changed.has(part) ? part : schedule.place(node);
      if (!columnOfValue.has(value)) columnOfValue.set(value, this.columns.push({ part, type: node.type }) - 1);
      this.columnOfPart.set(part, columnOfValue.get(value)!);
    }
  }

  /** The particle in the source stream. */
  load(): ParticleState {
    return new ParticleState((part, type) => {
      const index = this.columnOfPart.get(part);
      return index === undefined ? undefined : column(index, type);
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
