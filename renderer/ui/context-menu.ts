import type { WaSelectEvent } from '@awesome.me/webawesome/dist/events/select.js';
import type WaDropdownItem from '@awesome.me/webawesome/dist/components/dropdown-item/dropdown-item.js';
import type WaDropdown from '@awesome.me/webawesome/dist/components/dropdown/dropdown.js';
import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { baseStyles } from './base-styles';
import { dropMenuStyles, type MenuItem } from './drop-menu';
import { focusChain } from './focus';
import { loadWebAwesome } from './web-awesome';

const commandKey = navigator.userAgent.includes('Mac') ? 'Cmd' : 'Ctrl';

/** A menu at a point. It is in the page only while it is open. */
@customElement('kunai-context-menu')
class ContextMenu extends LitElement {
  static override styles = [
    baseStyles,
    dropMenuStyles,
    css`
      :host {
        position: fixed;
      }
      [slot='trigger'] {
        display: block;
      }
      wa-dropdown::part(menu) {
        min-width: 200px;
      }
      wa-dropdown-item {
        padding-block: 3px;
      }
      wa-dropdown-item::part(label) {
        flex: 1;
      }
      hr {
        width: 100%;
        margin: 4px 0;
        border: 0;
        border-top: 1px solid var(--line);
      }
    `,
  ];

  private readonly opener = focusChain().at(-1);

  constructor(
    private readonly label: string,
    private readonly sections: readonly (readonly MenuItem[])[],
  ) {
    super();
  }

  protected override async firstUpdated(): Promise<void> {
    const dropdown = this.renderRoot.querySelector<WaDropdown>('wa-dropdown')!;
    await dropdown.updateComplete;
    dropdown.open = true;
  }

  private close(): void {
    const hadFocus = this.matches(':focus-within') || document.activeElement === document.body;
    this.remove();
    if (hadFocus) this.opener?.focus();
  }

  protected override render(): TemplateResult {
    const items = this.sections.flat();
    const chosen = ({ detail }: WaSelectEvent): void => {
      this.close();
      items[Number((detail.item as WaDropdownItem).value)].choose?.();
    };
    const renderItem = (item: MenuItem): TemplateResult =>
      html`<wa-dropdown-item value=${items.indexOf(item)} aria-label=${item.name} ?disabled=${!item.choose}>
        <div class="row">
          <span class="grow ellipsis">${item.name}</span>
          <span class="caption">${item.caption?.replace('Ctrl', commandKey)}</span>
        </div>
      </wa-dropdown-item>`;
    return html`<wa-dropdown
      aria-label=${this.label}
      @wa-select=${chosen}
      @wa-after-hide=${() => this.close()}
      @contextmenu=${(event: Event) => event.preventDefault()}
    >
      <span slot="trigger"></span>
      ${this.sections.map((section, i) => html`${i > 0 ? html`<hr />` : nothing}${section.map(renderItem)}`)}
    </wa-dropdown>`;
  }
}

/** For a `contextmenu` event, which the Menu key and Shift+F10 send too. A line parts the sections. */
export async function showContextMenu(
  event: MouseEvent,
  label: string,
  sections: readonly (readonly MenuItem[])[],
): Promise<void> {
  event.preventDefault();
  event.stopPropagation();
  await loadWebAwesome();
  document.querySelector('kunai-context-menu')?.remove();
  const menu = new ContextMenu(
    label,
    sections.filter(({ length }) => length > 0),
  );
  Object.assign(menu.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  document.body.append(menu);
}
