import type { WaSelectEvent } from '@awesome.me/webawesome/dist/events/select.js';
import type WaDropdownItem from '@awesome.me/webawesome/dist/components/dropdown-item/dropdown-item.js';
import { css, html, nothing, type TemplateResult } from 'lit';
import { loadWebAwesome } from './web-awesome';

export interface MenuItem {
  readonly name: string;
  readonly caption?: string;
  /** Without it the item is disabled. */
  choose?(): void;
}

export const dropMenuStyles = css`
  :host {
    flex: none;
  }
  button.quiet {
    padding: 0 8px;
  }
  wa-dropdown::part(menu) {
    min-width: 220px;
    padding: 4px;
  }
  wa-dropdown-item {
    max-width: 510px;
    padding: 4px 8px;
  }
  wa-dropdown-item:not(:defined) {
    display: none;
  }
  wa-dropdown-item .row {
    gap: 12px;
  }
  .name {
    flex: none;
    max-width: 100%;
  }
`;

async function clickAgainOnceLoaded({ currentTarget }: Event): Promise<void> {
  if (customElements.get('wa-dropdown')) return;
  await loadWebAwesome();
  (currentTarget as HTMLElement).click();
}

/** A button of the top bar, and the list that drops from it. */
export function dropMenu(label: string, items: readonly MenuItem[], opened?: () => void): TemplateResult {
  const chosen = ({ detail }: WaSelectEvent): void => items[Number((detail.item as WaDropdownItem).value)].choose?.();
  return html`<wa-dropdown distance="4" @wa-show=${opened} @wa-select=${chosen}>
    <button slot="trigger" class="quiet" @click=${clickAgainOnceLoaded}>${label}</button>
    ${items.map(
      ({ name, caption, choose }, index) =>
        html`<wa-dropdown-item value=${index} ?disabled=${!choose}>
          <div class="row">
            <span class="name ellipsis">${name}</span>
            <span class="caption ellipsis" title=${caption ?? nothing}>${caption}</span>
          </div>
        </wa-dropdown-item>`,
    )}
  </wa-dropdown>`;
}
