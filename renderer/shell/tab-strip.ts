import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { basename, dirname } from 'pathe';
import type { Store } from '../document/store';
import type { Tab } from '../document/tabs';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import { takeKey } from '../ui/keys';
import { runCommand } from './commands';

const dragType = 'application/x-kunai-tab';

/** The open effects, above the viewport. */
@customElement('kunai-tab-strip')
export class TabStrip extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: flex;
        align-items: center;
        gap: 4px;
        height: 28px;
        padding-right: 4px;
        background: var(--well);
      }
      [role='tablist'] {
        display: flex;
        height: 100%;
        overflow: auto hidden;
        scrollbar-width: none;
      }
      [role='tab'] {
        display: flex;
        flex: none;
        align-items: center;
        gap: 5px;
        max-width: 220px;
        padding: 0 4px 0 12px;
        border-right: 1px solid var(--seam);
        color: var(--label);
        cursor: pointer;
      }
      [role='tab']:hover {
        background: var(--panel);
      }
      [role='tab'][aria-selected='true'] {
        background: var(--raised);
        color: var(--text);
        box-shadow: inset 0 -2px var(--accent);
      }
      .caption {
        flex-shrink: 100;
      }
      [role='tab'] button {
        --control-height: 18px;
        color: var(--faint);
      }
      [role='tab'] .icon {
        width: 12px;
      }
      [role='tab']:not(:hover, [aria-selected='true']) .icon {
        visibility: hidden;
      }
      .unsaved button:not(:hover) {
        background: radial-gradient(circle, var(--accent) 3px, transparent 3.75px);
      }
      .unsaved button:not(:hover) .icon {
        visibility: hidden;
      }
    `,
  ];

  private scrolledTo: Tab | undefined;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.files.tabs];
  }

  protected override updated(): void {
    const { active } = this.editor.files.tabs;
    if (active === this.scrolledTo) return;
    this.scrolledTo = active;
    const element = this.renderRoot.querySelector<HTMLElement>('[aria-selected=true]');
    element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (this.matches(':focus-within')) element?.focus();
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const keys = {
      ArrowLeft: () => runCommand(editor, 'previousTab'),
      ArrowRight: () => runCommand(editor, 'nextTab'),
      Delete: () => runCommand(editor, 'closeTab'),
    };
    const scroll = ({ currentTarget, deltaY }: WheelEvent): void => (currentTarget as Element).scrollBy(deltaY, 0);
    return html`<div
        role="tablist"
        aria-label="Open effects"
        @keydown=${(event: KeyboardEvent) => takeKey(event, keys)}
        @wheel=${{ handleEvent: scroll, passive: true }}
      >
        ${repeat(
          editor.files.tabs.all,
          ({ id }) => id,
          (tab, index) => this.renderTab(tab, index),
        )}
      </div>
      ${iconButton('add', 'New tab', () => runCommand(editor, 'new'))}`;
  }

  private renderTab(tab: Tab, index: number): TemplateResult {
    const { files } = this.editor;
    const { all, active } = files.tabs;
    const { name, document } = tab;
    const { path, unsaved } = document;
    const hasNamesake = all.some((other) => other !== tab && other.name === name);
    const close = (event: Event): void => {
      event.stopPropagation();
      void files.close(tab);
    };
    const drop = ({ dataTransfer }: DragEvent): void => {
      const dragged = all.find(({ id }) => id === dataTransfer!.getData(dragType));
      if (dragged) files.tabs.move(dragged, index);
    };
    return html`<div
      role="tab"
      class=${unsaved ? 'unsaved' : ''}
      title=${path ?? 'Not saved yet'}
      aria-label=${unsaved ? `${name}, unsaved` : name}
      aria-selected=${tab === active}
      tabindex=${tab === active ? 0 : -1}
      draggable="true"
      @click=${() => files.show(tab)}
      @auxclick=${(event: MouseEvent) => event.button === 1 && close(event)}
      @dragstart=${({ dataTransfer }: DragEvent) => dataTransfer!.setData(dragType, tab.id)}
      @dragover=${(event: DragEvent) => event.dataTransfer!.types.includes(dragType) && event.preventDefault()}
      @drop=${drop}
    >
      <span class="ellipsis">${name}</span>
      ${hasNamesake && path ? html`<span class="caption ellipsis">${basename(dirname(path))}</span>` : nothing}
      <button class="quiet" tabindex="-1" title="Close" aria-label="Close ${name}" @click=${close}>
        ${icon('close')}
      </button>
    </div>`;
  }
}
