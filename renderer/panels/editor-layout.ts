import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import '../inspector/inspector';
import './effect-settings';
import './message-stack';
import './system-tree';
import './top-bar';
import './transport-bar';
import './viewport';

@customElement('kunai-editor')
export class EditorLayout extends LitElement {
  static override styles = css`
    :host {
      display: grid;
      grid-template:
        'top top top' var(--bar-height)
        'tree view inspector' minmax(0, 1fr)
        'settings view inspector' auto
        'settings transport inspector' 44px
        / clamp(168px, 15vw, 240px) minmax(0, 1fr) clamp(368px, 29vw, 400px);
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
    kunai-viewport,
    kunai-message-stack {
      grid-area: view;
    }
    kunai-transport-bar {
      grid-area: transport;
    }
    kunai-inspector {
      grid-area: inspector;
    }
  `;

  protected override render(): TemplateResult {
    return html`
      <kunai-top-bar></kunai-top-bar>
      <kunai-system-tree></kunai-system-tree>
      <kunai-effect-settings></kunai-effect-settings>
      <kunai-viewport></kunai-viewport>
      <kunai-message-stack></kunai-message-stack>
      <kunai-transport-bar></kunai-transport-bar>
      <kunai-inspector></kunai-inspector>
    `;
  }
}
