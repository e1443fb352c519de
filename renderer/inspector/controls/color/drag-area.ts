import { css, html, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { drag, shareOf } from '../../../ui/drag';
import { clamp } from '../../../ui/numbers';
import { cssColor } from './css-colors';

export interface DragArea {
  readonly kind: 'shades' | 'hue' | 'alpha';
  /** Where the knob is, from 0 to 1. */
  readonly x: number;
  readonly y?: number;
  readonly tint?: readonly number[];
  set(x: number, y: number): void;
}

/** A painted slider or square with a knob. */
export function dragArea({ kind, x, y = 0.5, tint = [1, 1, 1], set }: DragArea): TemplateResult {
  const pressed = (press: PointerEvent): void => {
    const area = press.currentTarget as Element;
    const follow = (event: PointerEvent): void => {
      const share = shareOf(area, event);
      set(clamp(share.x, 0, 1), clamp(share.y, 0, 1));
    };
    drag(press, follow, { fromPress: true });
  };
  return html`<div class="area ${kind}" style=${styleMap({ '--tint': cssColor(tint) })} @pointerdown=${pressed}>
    <div class="knob" style=${styleMap({ left: `${x * 100}%`, top: `${y * 100}%` })}></div>
  </div>`;
}

export const dragAreaStyles = css`
  .area {
    position: relative;
    height: 10px;
    border-radius: var(--radius);
    cursor: crosshair;
    touch-action: none;
  }
  .shades {
    height: 110px;
    background: linear-gradient(transparent, black), linear-gradient(to right, white, var(--tint));
  }
  .hue {
    background: linear-gradient(to right, red, yellow, lime, cyan, blue, magenta, red);
  }
  .alpha {
    background: linear-gradient(to right, transparent, var(--tint)), var(--checker);
  }
  .knob {
    position: absolute;
    width: 12px;
    height: 12px;
    border: 2px solid white;
    border-radius: 50%;
    box-shadow: 0 0 2px black;
    translate: -50% -50%;
  }
`;
