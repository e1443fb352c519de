import { consume } from '@lit/context';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, queryAll, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { parse } from 'pathe';
import { Control } from './controls/control';
import { tellingTile } from '../document/library-sheets';
import { messageOf } from '../document/messages';
import { type Editor, editorContext } from '../shell/editor';
import { baseStyles } from '../ui/base-styles';
import { placeInGrid } from '../ui/focus';

/** The bundled textures, by their thumbnails. */
@customElement('kunai-texture-picker')
export class TexturePicker extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      .cards {
        display: grid;
        grid-template-columns: repeat(6, 58px);
        gap: 4px;
      }
      button,
      button:hover {
        position: relative;
        display: grid;
        grid-template-columns: 100%;
        gap: 2px;
        height: auto;
        padding: 0 0 2px;
        background: none;
        color: var(--label);
        font-size: 10.5px;
      }
      .picture {
        aspect-ratio: 1;
        border-radius: var(--radius);
        /* Light enough for soot to show, and dark enough for a glow. */
        background-color: color-mix(in srgb, var(--well), var(--faint) 22%);
      }
      button:focus-visible {
        outline: none;
      }
      button:is(:hover, :focus-visible) .picture {
        outline: 1px solid var(--text);
      }
      button[aria-pressed='true'] {
        color: var(--accent);
      }
      button[aria-pressed='true'] .picture {
        box-shadow: inset 0 0 0 2px var(--accent);
      }
      .tiles {
        position: absolute;
        top: 3px;
        right: 3px;
        padding: 0 3px;
        border-radius: 2px;
        background: var(--well);
        font-size: 9.5px;
      }
      p.caption {
        margin-top: 8px;
      }
    `,
  ];

  @consume({ context: editorContext }) private editor!: Editor;
  /** The address of each one's picture, by its path. */
  @state() private pictures = new Map<string, string>();
  @state() private problem?: string;
  @queryAll('button') private cards!: NodeListOf<HTMLElement>;

  override connectedCallback(): void {
    super.connectedCallback();
    this.load().catch((error) => (this.problem = messageOf(error)));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const url of this.pictures.values()) URL.revokeObjectURL(url);
  }

  private async load(): Promise<void> {
    const { host } = this.editor;
    const paths = await host.libraryTextures();
    const files = await Promise.all(paths.map((path) => host.readAsset(path)));
    if (this.isConnected)
      this.pictures = new Map(paths.map((path, i) => [path, URL.createObjectURL(new Blob([files[i]]))]));
  }

  protected override render(): TemplateResult {
    return html`<div class="cards" @keydown=${this.moveAmongCards}>
        ${[...this.pictures].map(([path, url]) => this.renderCard(path, url))}
      </div>
      <p class="caption">${this.problem ?? 'Saving copies the texture beside the effect.'}</p>`;
  }

  private renderCard(path: string, url: string): TemplateResult {
    const { name } = parse(path);
    const { columns, rows, column, row } = tellingTile(path);
    const picture = styleMap({
      backgroundImage: `url(${url})`,
      backgroundSize: `${100 * columns}% ${100 * rows}%`,
      backgroundPosition: `${(100 * column) / (columns - 1 || 1)}% ${(100 * row) / (rows - 1 || 1)}%`,
    });
    return html`<button aria-label=${name} aria-pressed=${path === this.value} @click=${() => this.propose(path)}>
      <span class="picture" style=${picture}></span>
      <span class="ellipsis">${name}</span>
      ${columns * rows > 1 ? html`<span class="tiles">${columns}×${rows}</span>` : nothing}
    </button>`;
  }

  private moveAmongCards(event: KeyboardEvent): void {
    const cards = [...this.cards];
    const to = placeInGrid(cards, event);
    if (to !== undefined) cards[to]?.focus();
  }
}
