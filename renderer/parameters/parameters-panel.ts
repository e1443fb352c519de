import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { titleCase } from '../../modules/fields/fields';
import type { ParameterType } from '../../modules/fields/parameters';
import { parameterTypes } from '../../modules/format/parameters';
import { addParameter } from '../document/parameter-edits';
import type { Store } from '../document/store';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';
import './parameter-card';
import type { ParameterCard } from './parameter-card';
import './variant-bar';

/** The values that the effect leaves to a game, and its variants. */
@customElement('kunai-parameters-panel')
export class ParametersPanel extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        overflow: hidden auto;
        background: var(--panel);
      }
      section {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 8px;
        padding: 10px 6px 10px 12px;
      }
      section + section,
      kunai-parameter-card + section {
        border-top: 1px solid var(--seam);
      }
      .types {
        flex-wrap: wrap;
      }
      .types button {
        gap: 2px;
        padding: 0 7px 0 3px;
      }
      .dot {
        width: 8px;
        height: 8px;
        border-radius: 4px;
        background: var(--danger);
      }
      button[aria-pressed='true'] {
        background: color-mix(in srgb, var(--danger) 25%, var(--panel));
      }
      p {
        margin: 0;
        color: var(--label);
      }
    `,
  ];

  private stopFollowing: (() => void) | undefined;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.standIn];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.stopFollowing = this.editor.preview.frames.subscribe(() => this.followPlayhead());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopFollowing?.();
  }

  protected override render(): TemplateResult {
    const { parameters, variants } = this.editor.document.effect;
    const isEmpty = parameters.length + variants.length === 0;
    return html`${isEmpty ? this.renderIntroduction() : this.renderHead()}
      ${parameters.map((parameter) => html`<kunai-parameter-card .parameter=${parameter}></kunai-parameter-card>`)}
      <section>
        <div class="row types">
          ${parameterTypes.map(
            (type) =>
              html`<button aria-label="Add a ${type} parameter" @click=${() => this.add(type)}>
                ${icon('add')}${titleCase(type)}
              </button>`,
          )}
        </div>
      </section>`;
  }

  private renderIntroduction(): TemplateResult {
    return html`<section>
      <h2>Parameters</h2>
      <p>A parameter is a value that a game can set while the effect plays: a strength, a colour or a target.</p>
      <p>Add one here. Then choose it in the mode menu of any curve or colour field.</p>
    </section>`;
  }

  private renderHead(): TemplateResult {
    const { standIn } = this.editor.preview;
    const { isRecording } = standIn;
    return html`<section>
        <h2>Variants</h2>
        <kunai-variant-bar></kunai-variant-bar>
      </section>
      <section>
        <div class="row">
          <h2 class="grow">Parameters</h2>
          ${standIn.hasChanges ? html`<button @click=${() => standIn.clearChanges()}>Clear Changes</button>` : nothing}
          <button
            aria-pressed=${isRecording}
            title="Change values as a game would, at the playhead's time"
            @click=${() => standIn.setRecording(!isRecording)}
          >
            <span class="dot"></span>Record
          </button>
        </div>
        ${isRecording ? html`<p class="caption">Changes go on the timeline, and not into the file.</p>` : nothing}
      </section>`;
  }

  private add(type: ParameterType): void {
    const { document, messages } = this.editor;
    messages.attempt('Parameters', () => document.commit({ effect: addParameter(document.effect, type).effect }));
  }

  private followPlayhead(): void {
    if (!this.editor.preview.standIn.isRecording || this.inert) return;
    for (const card of this.renderRoot.querySelectorAll<ParameterCard>('kunai-parameter-card')) card.requestUpdate();
  }
}
