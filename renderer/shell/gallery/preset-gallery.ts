import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Preset } from '../../../modules/protocol/host-api';
import { messageOf } from '../../document/messages';
import type { Editor } from '../editor';
import { baseStyles } from '../../ui/base-styles';
import { placeInGrid } from '../../ui/focus';
import { icon } from '../../ui/icons';
import { modalStyles } from '../../ui/modal';
import { Sheet } from '../../ui/sheet';

/** The bundled effects, by their thumbnails. */
@customElement('kunai-preset-gallery')
export class PresetGallery extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    css`
      wa-dialog::part(dialog) {
        width: 1120px;
        height: 760px;
      }
      input {
        width: 200px;
        height: var(--control-height);
        padding: 0 8px;
        border: 0;
        border-radius: var(--radius);
        background: var(--well);
        color: inherit;
        font: inherit;
      }
      .cards {
        display: grid;
        flex: 1;
        grid-auto-rows: max-content;
        grid-template-columns: repeat(auto-fill, minmax(190px, 1fr));
        gap: 12px;
        padding: 16px 18px;
        overflow-y: auto;
      }
      .card {
        display: block;
        height: auto;
        padding: 0;
        overflow: hidden;
        border-radius: 6px;
        background: var(--raised);
        text-align: start;
        scroll-margin: 16px;
      }
      .card:is(:hover, :focus-visible) {
        outline: 2px solid var(--accent);
        outline-offset: 0;
        background: var(--hover);
      }
      .thumbnail {
        position: relative;
        display: grid;
        place-items: center;
        aspect-ratio: 4 / 3;
        background: var(--well);
        color: var(--faint);
      }
      img {
        position: absolute;
        width: 100%;
        height: 100%;
        object-fit: cover;
      }
      .card .row {
        gap: 6px;
        padding: 7px 10px;
        font-weight: 550;
      }
      .card .caption {
        flex: none;
      }
      .gpu {
        color: var(--gpu);
      }
      .cards p {
        grid-column: 1 / -1;
        color: var(--label);
        text-align: center;
      }
      footer {
        padding: 9px 18px;
        border-top: 1px solid var(--seam);
      }
    `,
  ];

  @state() private presets?: Preset[];
  @state() private problem?: string;
  @state() private search = '';
  @query('input') private searchBox!: HTMLInputElement;
  @queryAll('.card') private cards!: NodeListOf<HTMLElement>;
  private readonly thumbnails = new Map<Preset, string>();

  constructor(private readonly editor: Editor) {
    super();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.load().catch((error) => (this.problem = messageOf(error)));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const url of this.thumbnails.values()) URL.revokeObjectURL(url);
  }

  private async load(): Promise<void> {
    const { host } = this.editor;
    this.presets = await host.presets();
    const loadThumbnail = async (preset: Preset): Promise<void> => {
      const bytes = await host.readAsset(preset.thumbnail);
      if (this.isConnected) this.thumbnails.set(preset, URL.createObjectURL(new Blob([bytes], { type: 'image/png' })));
      this.requestUpdate();
    };
    // A preset with no thumbnail keeps its icon.
    await Promise.allSettled(this.presets.map(loadThumbnail));
  }

  protected override render(): TemplateResult {
    const wanted = this.search.trim().toLowerCase();
    const shown = this.presets?.filter(({ name }) => name.toLowerCase().includes(wanted));
    const note = this.problem ?? (shown?.length === 0 ? `No preset is called “${this.search}”.` : undefined);
    return this.renderFrame(
      'Presets',
      html`<div class="cards" @keydown=${this.moveAmongCards}>
          ${repeat(
            shown ?? [],
            ({ path }) => path,
            (preset) => this.renderCard(preset),
          )}
          ${note ? html`<p>${note}</p>` : nothing}
        </div>
        <footer class="caption">
          A preset opens as a new effect. Saving copies its textures and models beside it.
        </footer>`,
      html`<input
        slot="header-actions"
        type="text"
        aria-label="Search presets"
        placeholder="Search"
        autofocus
        @input=${() => (this.search = this.searchBox.value)}
        @keydown=${this.leaveSearch}
      />`,
    );
  }

  private renderCard(preset: Preset): TemplateResult {
    const { name, systems, usesGpu } = preset;
    const thumbnail = this.thumbnails.get(preset);
    const choose = (): void => {
      this.close();
      void this.editor.files.openPreset(preset);
    };
    return html`<button class="card" aria-label=${name} @click=${choose}>
      <span class="thumbnail">${thumbnail ? html`<img src=${thumbnail} alt="" />` : icon('system')}</span>
      <span class="row">
        <span class="grow ellipsis">${name}</span>
        ${usesGpu ? html`<span class="caption gpu">GPU</span>` : nothing}
        <span class="caption">${systems} ${systems === 1 ? 'system' : 'systems'}</span>
      </span>
    </button>`;
  }

  private leaveSearch(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    this.cards[0]?.[event.key === 'Enter' ? 'click' : 'focus']();
  }

  private moveAmongCards(event: KeyboardEvent): void {
    const cards = [...this.cards];
    const to = placeInGrid(cards, event);
    if (to === undefined) return;
    (to < 0 ? this.searchBox : cards[Math.min(to, cards.length - 1)]).focus();
  }
}
