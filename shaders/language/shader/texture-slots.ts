import type { Int } from '../scalars';
import type { Vec4 } from '../vectors';
import { changeWhere } from './branch';
import { slopesOf, Texture, type Value } from './inputs';

export const slotName = (slot: number): string => `image${slot}`;

/** Branches at each level of the choice. */
const ways = 4;

/** One of a draw's textures, picked for each primitive. Neither language can index textures, so it branches. */
export class SlotTexture extends Texture {
  constructor(
    private readonly slot: Int,
    private readonly slots: number,
  ) {
    super(slotName(0));
  }

  override call(operation: string, size: number, ...args: Value[]): Vec4 {
    if (this.slots === 1) return super.call(operation, size, ...args);
    // Slopes are not defined inside a branch.
    if (operation === 'sample') return this.call('sampleSloped', size, args[0], ...slopesOf(args[0] as Vec4));
    const state = {} as { result: Vec4 };
    const slotsFrom = (first: number, end: number): void => {
      for (let slot = first; slot < end; slot++)
        changeWhere(this.slot.equals(slot), [state], () => {
          state.result = new Texture(slotName(slot)).call(operation, size, ...args);
        });
    };
    if (this.slots <= ways) slotsFrom(0, this.slots);
    else
      for (let first = 0; first < this.slots; first += ways)
        changeWhere(this.slot.and(-ways).equals(first), [state], () =>
          slotsFrom(first, Math.min(first + ways, this.slots)),
        );
    return state.result;
  }
}
