import { customElement } from 'lit/decorators.js';
import { InputBox } from './input-box';

/** A line of JSON. An empty one stands for no data. */
@customElement('kunai-data-box')
export class DataBox extends InputBox<unknown> {
  protected format(value: unknown): string {
    return JSON.stringify(value).replace(/^{}$/, '');
  }

  protected accept(text: string): void {
    try {
      this.propose(JSON.parse(text.trim() || '{}'));
    } catch (error) {
      this.refuse(`expected JSON, such as {"shake": 0.5}. ${(error as Error).message}.`);
    }
  }
}
