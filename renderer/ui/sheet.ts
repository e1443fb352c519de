import { Modal } from './modal';

/** A large modal with a title. */
export abstract class Sheet extends Modal {
  /** Does nothing if one of its kind is open. */
  show(): void {
    if (!document.querySelector(this.localName)) document.body.append(this);
  }
}
