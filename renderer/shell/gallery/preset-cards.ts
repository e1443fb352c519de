import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Preset } from '../../../modules/protocol/host-api';
import { messageOf } from '../../document/messages';
import type { Editor } from '../editor';
import { baseStyles } from '../../ui/base-styles';
import { placeInGrid } from '../../ui/focus';
import { icon } from '../../ui/icons';
import { takeKey } from '../../ui/keys';
import { counted } from '../../../modules/base/counted';

/** The bundled effects, by their thumbnails. It fires `choose` as one opens, and `leave` for an arrow key past its top. */
@customElement('kunai-preset-cards')
export class PresetCards extends LitElement {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        flex: 1;
        min-height: 0;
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
      p {
        grid-column: 1 / -1;
        color: var(--label);
        text-align: center;
      }
    `,
  ];

  @property({ attribute: false }) editor!: Editor;
  /** In place of opening the preset. */
  @property({ attribute: false }) take?: (preset: Preset) => void;
  @property() search = '';
  @queryAll('.card') cards!: NodeListOf<HTMLElement>;
  @state() private presets?: Preset[];
  @state() private problem?: string;
  private readonly thumbnails = new Map<Preset, string>();

  protected override firstUpdated(): void {
    this.renderRoot.addEventListener('keydown', (event) => this.moveAmongCards(event as KeyboardEvent));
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
    return html`${repeat(
      shown ?? [],
      ({ path }) => path,
      (preset) => this.renderCard(preset),
    )}
    ${note ? html`<p>${note}</p>` : nothing}`;
  }

  private renderCard(preset: Preset): TemplateResult {
    const { name, systems, usesGpu } = preset;
    const thumbnail = this.thumbnails.get(preset);
    const choose = (): void => {
      this.dispatchEvent(new Event('choose'));
      if (this.take) this.take(preset);
      else void this.editor.files.openPreset(preset);
    };
    return html`<button class="card" aria-label=${name} @click=${choose}>
      <span class="thumbnail">${thumbnail ? html`<img src=${thumbnail} alt="" />` : icon('system')}</span>
      <span class="row">
        <span class="grow ellipsis">${name}</span>
        ${usesGpu ? html`<span class="caption gpu">GPU</span>` : nothing}
        <span class="caption">${counted(systems, 'system')}</span>
      </span>
    </button>`;
  }

  private moveAmongCards(event: KeyboardEvent): void {
    const cards = [...this.cards];
    const to = placeInGrid(cards, event);
    if (to === undefined) return;
    if (to < 0) this.dispatchEvent(new Event('leave'));
    else cards[Math.min(to, cards.length - 1)].focus();
  }
}

export const presetSearchStyles = css`
  input {
    flex: none;
    width: 200px;
    height: var(--control-height);
    padding: 0 8px;
    border: 0;
    border-radius: var(--radius);
    background: var(--well);
    color: inherit;
    font: inherit;
  }
`;

/** The box that searches the cards in the same element. */
export function presetSearch(host: LitElement): TemplateResult {
  const grid = (): PresetCards => host.renderRoot.querySelector<PresetCards>('kunai-preset-cards')!;
  const keys = { ArrowDown: () => grid().cards[0]?.focus(), Enter: () => grid().cards[0]?.click() };
  return html`<input
    slot="header-actions"
    type="text"
    aria-label="Search presets"
    placeholder="Search"
    autofocus
    @input=${({ target }: Event) => (grid().search = (target as HTMLInputElement).value)}
    @keydown=${(event: KeyboardEvent) => takeKey(event, keys)}
  />`;
}
