import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { PanelSizes } from '../../modules/protocol/host-api';
import '../tools/check/check-panel';
import { onEdit } from '../inspector/controls/control';
import '../inspector/inspector';
import { focusFirstIn } from '../ui/focus';
import { chordOf } from '../ui/keys';
import { isModalOpen } from '../ui/modal';
import '../inspector/effect-settings';
import '../parameters/parameters-panel';
import './message-stack';
import './panel-splitter';
import { panelWidths } from './panel-widths';
import './side-tabs';
import type { SideTab, SideTabs } from './side-tabs';
import './tab-strip';
import '../hierarchy/system-tree';
import './top-bar';
import '../timeline/transport-bar';
import '../viewport/viewport';

@customElement('kunai-editor')
export class EditorLayout extends LitElement {
  static override styles = css`
    :host {
      display: grid;
      grid-template:
        'top top top' var(--bar-height)
        'tree view tabs' auto
        'tree view inspector' minmax(0, 1fr)
        'settings view inspector' auto
        / var(--systems-width) minmax(0, 1fr) var(--inspector-width);
      gap: 1px;
      height: 100%;
    }
    kunai-top-bar {
      grid-area: top;
    }
    kunai-system-tree {
      grid-area: tree;
    }
    kunai-effect-settings {
      grid-area: settings;
    }
    main {
      grid-area: view;
      display: grid;
      grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
      gap: 1px;
    }
    kunai-viewport,
    kunai-message-stack {
      grid-area: 2 / 1;
    }
    kunai-side-tabs {
      grid-area: tabs;
    }
    kunai-inspector,
    kunai-parameters-panel,
    kunai-check-panel {
      grid-area: inspector;
    }
    [inert] {
      visibility: hidden;
    }
    kunai-panel-splitter {
      grid-area: 2 / 2 / -1;
      justify-self: start;
      width: 1px;
      margin: 0 -1px;
    }
    kunai-panel-splitter[side='right'] {
      justify-self: end;
    }
  `;

  @state() private sizes: PanelSizes;
  @state() private windowWidth = innerWidth;
  @state() private tab: SideTab = 'inspector';

  constructor(
    sizes: PanelSizes,
    private readonly remember: (sizes: PanelSizes) => void,
  ) {
    super();
    this.sizes = sizes;
    window.addEventListener('resize', () => (this.windowWidth = innerWidth));
    window.addEventListener('keydown', (event) => event.key === 'F6' && !isModalOpen() && this.focusNextPanel(event));
    // Before the inspector's search box hears the key, since it can take the focus only when it shows.
    window.addEventListener(
      'keydown',
      (event) => chordOf(event) === 'Ctrl+f' && !isModalOpen() && this.showInspector(),
    );
  }

  protected override willUpdate(): void {
    for (const [panel, { value }] of Object.entries(panelWidths(this.sizes, this.windowWidth))) {
      this.style.setProperty(`--${panel}-width`, `${value}px`);
    }
  }

  private showInspector(): void {
    this.tab = 'inspector';
    this.performUpdate();
  }

  /** The focus would be lost with the panel that had it. */
  private async returnToInspector(): Promise<void> {
    this.showInspector();
    const tabs = this.renderRoot.querySelector<SideTabs>('kunai-side-tabs')!;
    await tabs.updateComplete;
    focusFirstIn(tabs);
  }

  private focusNextPanel(event: KeyboardEvent): void {
    event.preventDefault();
    const panels = [...this.renderRoot.querySelectorAll(':not(style, main)')];
    if (event.shiftKey) panels.reverse();
    const next = panels.findIndex((panel) => panel.matches(':focus-within')) + 1;
    [...panels.slice(next), ...panels.slice(0, next)]
      .filter((panel) => panel.localName !== 'kunai-panel-splitter')
      .some(focusFirstIn);
  }

  private renderSplitter(panel: 'systems' | 'inspector', side: 'left' | 'right'): TemplateResult {
    const { value, min, max } = panelWidths(this.sizes, this.windowWidth)[panel];
    const resize = (size: number | undefined): void => {
      const { [panel]: _old, ...others } = this.sizes;
      this.sizes = size === undefined ? others : { ...others, [panel]: size };
    };
    return html`<kunai-panel-splitter
      label="Resize the ${panel} panel"
      side=${side}
      .value=${value}
      .min=${min}
      .max=${max}
      @edit=${onEdit(resize)}
      @settle=${() => this.remember(this.sizes)}
    ></kunai-panel-splitter>`;
  }

  protected override render(): TemplateResult {
    return html`
      <kunai-top-bar></kunai-top-bar>
      <kunai-system-tree></kunai-system-tree>
      <kunai-effect-settings></kunai-effect-settings>
      ${this.renderSplitter('systems', 'left')}
      <main>
        <kunai-tab-strip></kunai-tab-strip>
        <kunai-viewport></kunai-viewport>
        <kunai-message-stack></kunai-message-stack>
        <kunai-transport-bar></kunai-transport-bar>
      </main>
      ${this.renderSplitter('inspector', 'right')}
      <kunai-side-tabs
        .value=${this.tab}
        @choose=${({ detail }: CustomEvent<SideTab>) => (this.tab = detail)}
      ></kunai-side-tabs>
      <kunai-inspector ?inert=${this.tab !== 'inspector'}></kunai-inspector>
      <kunai-parameters-panel
        ?inert=${this.tab !== 'parameters'}
        @inspect=${() => this.returnToInspector()}
      ></kunai-parameters-panel>
      <kunai-check-panel
        ?inert=${this.tab !== 'check'}
        .open=${this.tab === 'check'}
        @inspect=${() => this.returnToInspector()}
      ></kunai-check-panel>
    `;
  }
}
