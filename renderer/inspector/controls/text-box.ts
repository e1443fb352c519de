import { customElement } from 'lit/decorators.js';
import { InputBox } from './input-box';

@customElement('kunai-text-box')
export class TextBox extends InputBox<string> {
  protected format(value: string): string {
    return value;
  }

  protected accept(text: string): void {
    this.propose(text);
  }
}
