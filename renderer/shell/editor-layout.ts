import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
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
import '../project/project-browser';
import type { Editor } from './editor';
import './message-stack';
import './panel-splitter';
import { type Panel, panelWidths, type Width } from './panel-widths';
import './side-tabs';
import type { SideTab, SideTabs } from './side-tabs';
import './start-page';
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
        'top top top top' var(--bar-height)
        'browser tree view tabs' auto
        'browser tree view inspector' minmax(0, 1fr)
        'browser settings view inspector' auto
        / var(--browser-width) var(--systems-width) minmax(0, 1fr) var(--inspector-width);
      gap: 1px;
      height: 100%;
    }
    kunai-top-bar {
      grid-area: top;
    }
    kunai-project-browser {
      grid-area: browser;
    }
    kunai-start-page {
      grid-area: 2 / 2 / -1 / -1;
    }
    main.covered {
      pointer-events: none;
    }
    kunai-message-stack {
      pointer-events: auto;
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
      grid-area: view;
      justify-self: start;
      width: 1px;
      margin: 0 -1px;
    }
    kunai-panel-splitter.browser {
      grid-area: 2 / 2 / -1;
    }
    kunai-panel-splitter[side='right'] {
      justify-self: end;
    }
  `;

  @state() private sizes: PanelSizes;
  @state() private windowWidth = innerWidth;
  @state() private tab: SideTab = 'inspector';

  constructor(
    private readonly editor: Editor,
    sizes: PanelSizes,
    private readonly remember: (sizes: PanelSizes) => void,
  ) {
    super();
    this.sizes = sizes;
    for (const store of [editor.project, editor.files.tabs]) store.subscribe(() => this.requestUpdate());
    window.addEventListener('resize', () => (this.windowWidth = innerWidth));
    window.addEventListener('keydown', (event) => event.key === 'F6' && !isModalOpen() && this.focusNextPanel(event));
    // Before the inspector's search box hears the key, since it can take the focus only when it shows.
    window.addEventListener(
      'keydown',
      (event) => chordOf(event) === 'Ctrl+f' && !isModalOpen() && this.showInspector(),
    );
  }

  private get widths(): Record<Panel, Width> {
    return panelWidths(this.sizes, this.windowWidth, this.editor.project.isShown);
  }

  protected override willUpdate(): void {
    for (const [panel, { value }] of Object.entries(this.widths)) {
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

  private renderSplitter(panel: Panel, side: 'left' | 'right'): TemplateResult {
    const { value, min, max } = this.widths[panel];
    const resize = (size: number | undefined): void => {
      const { [panel]: _old, ...others } = this.sizes;
      this.sizes = size === undefined ? others : { ...others, [panel]: size };
    };
    return html`<kunai-panel-splitter
      class=${panel}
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
    const { project, files } = this.editor;
    const isAtStart = files.tabs.all.length === 0;
    const shown = isAtStart ? undefined : this.tab;
    return html`
      <kunai-top-bar></kunai-top-bar>
      ${project.folder === undefined ? nothing : html`<kunai-project-browser ?inert=${!project.isShown}></kunai-project-browser>`}
      ${project.isShown ? this.renderSplitter('browser', 'left') : nothing}
      ${isAtStart ? html`<kunai-start-page></kunai-start-page>` : nothing}
      <kunai-system-tree ?inert=${isAtStart}></kunai-system-tree>
      <kunai-effect-settings ?inert=${isAtStart}></kunai-effect-settings>
      ${isAtStart ? nothing : this.renderSplitter('systems', 'left')}
      <main class=${isAtStart ? 'covered' : ''}>
        <kunai-tab-strip ?inert=${isAtStart}></kunai-tab-strip>
        <kunai-viewport ?inert=${isAtStart}></kunai-viewport>
        <kunai-message-stack></kunai-message-stack>
        <kunai-transport-bar ?inert=${isAtStart}></kunai-transport-bar>
      </main>
      ${isAtStart ? nothing : this.renderSplitter('inspector', 'right')}
      <kunai-side-tabs
        ?inert=${isAtStart}
        .value=${this.tab}
        @choose=${({ detail }: CustomEvent<SideTab>) => (this.tab = detail)}
      ></kunai-side-tabs>
      <kunai-inspector ?inert=${shown !== 'inspector'}></kunai-inspector>
      <kunai-parameters-panel
        ?inert=${shown !== 'parameters'}
        @inspect=${() => this.returnToInspector()}
      ></kunai-parameters-panel>
      <kunai-check-panel
        ?inert=${shown !== 'check'}
        .open=${shown === 'check'}
        @inspect=${() => this.returnToInspector()}
      ></kunai-check-panel>
    `;
  }
}
