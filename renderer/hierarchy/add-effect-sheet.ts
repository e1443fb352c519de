import { css, html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import type { Preset } from '../../modules/protocol/host-api';
import { messageOf } from '../document/messages';
import type { Editor } from '../shell/editor';
import { presetSearch } from '../shell/gallery/preset-cards';
import { PresetGallery } from '../shell/gallery/preset-gallery';
import { icon } from '../ui/icons';
import { segmentStyles } from '../ui/segment-styles';
import { Sheet } from '../ui/sheet';
import { addEffect, type Addition } from './add-effect';

const ways: Record<Addition, { label: string; caption: string }> = {
  reference: {
    label: 'By reference',
    caption: 'It stays a file of its own. Editing it changes every effect that uses it.',
  },
  copy: { label: 'As a copy', caption: 'Its systems become part of this effect, to change as you like.' },
};

let chosenWay: Addition = 'reference';

/** The presets and a way to any other file, to add to the open effect. */
@customElement('kunai-add-effect-sheet')
export class AddEffectSheet extends Sheet {
  static override styles = [
    ...PresetGallery.styles,
    segmentStyles,
    css`
      footer.row {
        --control-height: 24px;
        gap: 12px;
        padding-right: 12px;
      }
    `,
  ];

  @query('input') private searchBox!: HTMLInputElement;

  constructor(private readonly editor: Editor) {
    super();
  }

  protected override render(): TemplateResult {
    const { editor } = this;
    const take = ({ path }: Preset): void => void this.add(async () => (await editor.host.openPreset(path)).path);
    return this.renderFrame(
      'Add an Effect',
      html`<kunai-preset-cards
          .editor=${editor}
          .take=${take}
          @leave=${() => this.searchBox.focus()}
        ></kunai-preset-cards>
        ${this.renderFooter()}`,
      presetSearch(this),
    );
  }

  private renderFooter(): TemplateResult {
    const pick = (way: Addition) => (): void => {
      chosenWay = way;
      this.requestUpdate();
    };
    return html`<footer class="row">
      <div class="row" role="group" aria-label="How to add it">
        ${(Object.keys(ways) as Addition[]).map(
          (way) =>
            html`<button class="quiet" aria-pressed=${way === chosenWay} @click=${pick(way)}>
              ${ways[way].label}
            </button>`,
        )}
      </div>
      <span class="caption grow">${ways[chosenWay].caption}</span>
      <button @click=${() => this.add(() => this.editor.host.chooseEffect())}>${icon('folder')}Choose a File…</button>
    </footer>`;
  }

  private async add(find: () => Promise<string | null>): Promise<void> {
    this.close();
    const path = await find().catch((error) => void this.editor.messages.showFailure(messageOf(error)));
    if (path) await addEffect(this.editor, path, chosenWay);
  }
}
