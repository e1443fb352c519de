import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Variant } from '../../modules/fields/parameters';
import type { Effect } from '../../modules/format/effect';
import { addVariant, deleteVariant, renameVariant } from '../document/parameter-edits';
import type { Store } from '../document/store';
import { onEdit } from '../inspector/controls/control';
import '../inspector/controls/text-box';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { iconButton } from '../ui/icons';

/** Chooses the variant that is shown and edited, and adds, renames and deletes them. */
@customElement('kunai-variant-bar')
export class VariantBar extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 6px;
      }
      [role='group'] {
        flex-wrap: wrap;
      }
      button[aria-pressed] {
        max-width: 100%;
        height: 22px;
        padding: 0 10px;
        border-radius: 11px;
        color: var(--label);
      }
      button[aria-pressed='true'] {
        background: var(--accent-wash);
        color: var(--accent);
      }
      .label {
        width: 120px;
        color: var(--label);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.standIn];
  }

  protected override render(): TemplateResult {
    const { standIn } = this.editor.preview;
    const { variant: shown } = standIn;
    const chips = [undefined, ...this.editor.document.effect.variants].map(
      (variant, i) =>
        html`<button aria-pressed=${variant === shown} @click=${() => standIn.showVariant(i - 1)}>
          <span class="ellipsis">${variant?.name ?? 'Default'}</span>
        </button>`,
    );
    return html`<div class="row" role="group" aria-label="Variants">
        ${chips}${iconButton('add', 'Add a variant', () => this.add())}
      </div>
      ${shown ? this.renderName(shown) : nothing}`;
  }

  private renderName({ name }: Variant): TemplateResult {
    const remove = (): void => this.edit((effect) => deleteVariant(effect, name), -1);
    return html`<div class="row">
      <span class="label">Name</span>
      <kunai-text-box
        class="grow"
        label="Variant name"
        .value=${name}
        @edit=${onEdit((next: string) => this.edit((effect) => renameVariant(effect, name, next.trim())))}
      ></kunai-text-box>
      ${iconButton('delete', 'Delete the variant', remove)}
    </div>`;
  }

  private add(): void {
    const { document, preview } = this.editor;
    this.edit((effect) => addVariant(effect, preview.standIn.variant), document.effect.variants.length);
  }

  private edit(change: (effect: Effect) => Effect, thenShown?: number): void {
    const { document, messages, preview } = this.editor;
    messages.attempt('Variant', () => {
      document.commit({ effect: change(document.effect) });
      if (thenShown !== undefined) preview.standIn.showVariant(thenShown);
    });
  }
}
