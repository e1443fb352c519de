import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Control } from '../../inspector/controls/control';
import { drag, shareOf } from '../../ui/drag';
import { clamp } from '../../ui/numbers';

const keyShare = 0.05;

/** The line between the CPU's picture and the GPU's. Its value is the share of the width at its left. */
@customElement('kunai-wipe-handle')
export class WipeHandle extends Control<number> {
  static override styles = css`
    :host {
      position: absolute;
      inset: 0;
      pointer-events: none;
    }
    div {
      position: absolute;
      width: 13px;
      height: 100%;
      outline: 0;
      background: linear-gradient(currentColor, currentColor) center / 1px 100% no-repeat;
      color: var(--label);
      translate: -50%;
      cursor: ew-resize;
      pointer-events: auto;
    }
    div:hover,
    div:focus-visible {
      color: var(--accent);
    }
    div::after {
      content: '';
      position: absolute;
      inset: calc(50% - 14px) 3px;
      border-radius: 4px;
      background: currentColor;
    }
    span {
      position: absolute;
      /* Below the gizmo tools. */
      top: 44px;
      padding: 1px 6px;
      border-radius: var(--radius);
      background: var(--panel);
      font-size: 11px;
      font-weight: 600;
    }
    .cpu {
      right: 100%;
      color: var(--cpu);
    }
    .gpu {
      left: 100%;
      color: var(--gpu);
    }
  `;

  protected override render(): TemplateResult {
    return html`<div
      role="slider"
      tabindex="0"
      aria-label=${this.label}
      aria-valuenow=${Math.round(100 * this.value)}
      style=${styleMap({ left: `${100 * this.value}%` })}
      @pointerdown=${(press: PointerEvent) => this.pressed(press)}
      @keydown=${(event: KeyboardEvent) => this.keyPressed(event)}
    >
      <span class="cpu">CPU</span><span class="gpu">GPU</span>
    </div>`;
  }

  private pressed(press: PointerEvent): void {
    // The picture beneath would turn the camera.
    press.stopPropagation();
    drag(press, (event) => this.propose(clamp(shareOf(this, event).x, 0, 1)));
  }

  private keyPressed({ key }: KeyboardEvent): void {
    const { value } = this;
    const shares: Record<string, number> = {
      ArrowLeft: value - keyShare,
      ArrowRight: value + keyShare,
      Home: 0,
      End: 1,
    };
    if (key in shares) this.propose(clamp(shares[key], 0, 1));
  }
}
