import { Model } from '../document/model';

export interface TypedBox {
  commit(): void;
  /** Undoes or redoes typing. False if there is none, and the step belongs to the document. */
  travel(direction: 'undo' | 'redo'): boolean;
}

class BoxBeingTyped extends Model {
  current: TypedBox | undefined;

  set(box: TypedBox | undefined): void {
    this.current = box;
    this.changed();
  }
}

/** The box that holds text which is not yet in the document. */
export const boxBeingTyped = new BoxBeingTyped();
