import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { Control } from '../../inspector/controls/control';
import { baseStyles } from '../../ui/base-styles';

/** Its value is the index of a text. It proposes one only on release, since each replays the effect. */
@customElement('kunai-notch-slider')
export class NotchSlider extends Control<number> {
  static override styles = [
    baseStyles,
    css`
      label.row {
        gap: 8px;
        color: var(--label);
      }
      input {
        width: var(--slider-width, 100px);
        margin: 0;
        height: var(--control-height);
        background: linear-gradient(var(--line), var(--line)) center / 100% 3px no-repeat;
        appearance: none;
        cursor: pointer;
      }
      input::-webkit-slider-thumb {
        width: 12px;
        height: 12px;
        border-radius: 50%;
        background: var(--accent);
        appearance: none;
      }
      span {
        width: var(--text-width, 76px);
        white-space: nowrap;
      }
      .raised {
        color: var(--accent);
      }
    `,
  ];

  @property({ attribute: false }) texts: readonly string[] = [];
  @state() private held: number | undefined;

  protected override render(): TemplateResult {
    const notch = this.held ?? this.value;
    const notchOf = ({ target }: Event): number => (target as HTMLInputElement).valueAsNumber;
    const released = (event: Event): void => {
      this.held = undefined;
      this.propose(notchOf(event));
    };
    return html`<label class="row">
      ${this.label}
      <input
        type="range"
        aria-label=${this.label}
        aria-valuetext=${this.texts[notch]}
        max=${this.texts.length - 1}
        .value=${live(String(notch))}
        @input=${(event: Event) => (this.held = notchOf(event))}
        @change=${released}
      />
      <span class=${notch > 0 ? 'raised' : ''}>${this.texts[notch]}</span>
    </label>`;
  }
}
