import type { PanelSizes } from '../../modules/protocol/host-api';
import { clamp } from '../ui/numbers';

export interface Width {
  value: number;
  min: number;
  max: number;
}

const narrowest = { browser: 168, systems: 168, view: 460, inspector: 340 };

export type Panel = 'browser' | 'systems' | 'inspector';

/** The side panels as the user sized them, as far as the window leaves room for the view. */
export function panelWidths(sizes: Partial<PanelSizes>, window: number, hasBrowser = false): Record<Panel, Width> {
  const fit = (wanted: number, min: number, taken: number): Width => {
    const max = Math.max(min, window - narrowest.view - taken);
    return { value: Math.round(clamp(wanted, min, max)), min, max };
  };
  const browser = hasBrowser
    ? fit(sizes.browser ?? clamp(0.16 * window, 208, 310), narrowest.browser, narrowest.systems + narrowest.inspector)
    : { value: 0, min: 0, max: 0 };
  const rest = window - browser.value;
  const inspector = fit(
    sizes.inspector ?? clamp(0.29 * rest, 368, 400),
    narrowest.inspector,
    browser.value + narrowest.systems,
  );
  const systems = fit(
    sizes.systems ?? clamp(0.15 * rest, 168, 240),
    narrowest.systems,
    browser.value + inspector.value,
  );
  return { browser, systems, inspector: fit(inspector.value, inspector.min, browser.value + systems.value) };
}
