import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';

/** `part` is the one axis or end that was edited, where the value has several. */
export type Edit<T> = CustomEvent<T> & { part?: number };

/** Shows `value` and proposes others in `edit` events. It never changes its own value, so a refusal keeps the old. */
export abstract class Control<T> extends LitElement {
  @property({ attribute: false }) value!: T;
  /** The name that a screen reader gives it. */
  @property() label = '';

  protected propose(value: T, part?: number): void {
    this.dispatchEvent(Object.assign(new CustomEvent('edit', { detail: value }), { part }));
  }

  /** Tells the user why their input is no value at all. */
  protected refuse(reason: string): void {
    const detail = `${this.label}: ${reason}`;
    this.dispatchEvent(new CustomEvent('refuse', { detail, bubbles: true, composed: true }));
  }
}

/** Stands for a value in which the selected systems differ. */
export const mixedText = '—';

/** A listener for `edit` that takes the value itself. */
export function onEdit<T>(handle: (value: T, part?: number) => void): (event: Edit<T>) => void {
  return (event) => handle(event.detail, event.part);
}
