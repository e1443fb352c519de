import type { PanelSizes } from '../../modules/protocol/host-api';
import { clamp } from '../ui/numbers';

export interface Width {
  value: number;
  min: number;
  max: number;
}

const narrowest = { systems: 168, view: 460, inspector: 340 };

/** The side panels as the user sized them, as far as the window leaves room for the view. */
export function panelWidths(sizes: Partial<PanelSizes>, window: number): Record<'systems' | 'inspector', Width> {
  const fit = (wanted: number, min: number, taken: number): Width => {
    const max = Math.max(min, window - narrowest.view - taken);
    return { value: Math.round(clamp(wanted, min, max)), min, max };
  };
  const inspector = fit(sizes.inspector ?? clamp(0.29 * window, 368, 400), narrowest.inspector, narrowest.systems);
  const systems = fit(sizes.systems ?? clamp(0.15 * window, 168, 240), narrowest.systems, inspector.value);
  return { systems, inspector: fit(inspector.value, inspector.min, systems.value) };
}
