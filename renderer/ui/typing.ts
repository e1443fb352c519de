import { Store } from '../document/store';

export interface TypedBox {
  commit(): void;
}

class BoxBeingTyped extends Store {
  current: TypedBox | undefined;

  set(box: TypedBox | undefined): void {
    this.current = box;
    this.changed();
  }
}

/** The box that holds text which is not yet in the document. `shell/pending-input.ts` says when it is committed. */
export const boxBeingTyped = new BoxBeingTyped();
