import { consume } from '@lit/context';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, queryAll, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';
import { parse } from 'pathe';
import type { Path } from '../../modules/fields/validate';
import { Control } from './controls/control';
import { tellingTile } from '../document/library-sheets';
import { messageOf } from '../document/messages';
import { type Editor, editorContext } from '../shell/editor';
import { baseStyles } from '../ui/base-styles';
import { placeInGrid } from '../ui/focus';
import { icon } from '../ui/icons';
import { thumbnailOf } from './image-thumbnail';
import { pathProperty } from './path-property';
import { ownFolder, shelvesFor } from './texture-shelves';

/** The bundled textures and those beside the effect, by their thumbnails. */
@customElement('kunai-texture-picker')
export class TexturePicker extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      .cards {
        display: grid;
        grid-template-columns: repeat(6, 64px);
        gap: 4px;
        max-height: min(430px, 60vh);
        padding: 1px;
        overflow: hidden auto;
      }
      h3 {
        grid-column: 1 / -1;
        margin: 6px 0 0;
        font-size: inherit;
        font-weight: 600;
      }
      h3:first-child {
        margin: 0;
      }
      canvas {
        width: 100%;
        height: 100%;
        min-height: 0;
        object-fit: contain;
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
        display: grid;
        grid-template: 64px / 64px;
        place-items: center;
        overflow: hidden;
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

  @property(pathProperty) field: Path = [];
  @consume({ context: editorContext }) private editor!: Editor;
  /** The address of each one's picture, by its path. */
  @state() private pictures = new Map<string, string>();
  @state() private own = new Map<string, HTMLCanvasElement | TemplateResult | undefined>();
  @state() private problem?: string;
  @queryAll('button') private cards!: NodeListOf<HTMLElement>;

  override connectedCallback(): void {
    super.connectedCallback();
    Promise.all([this.loadLibrary(), this.loadOwn()]).catch((error) => (this.problem = messageOf(error)));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const url of this.pictures.values()) URL.revokeObjectURL(url);
  }

  private async loadLibrary(): Promise<void> {
    const { host } = this.editor;
    const paths = await host.libraryTextures();
    const files = await Promise.all(paths.map((path) => host.readAsset(path)));
    if (this.isConnected)
      this.pictures = new Map(paths.map((path, i) => [path, URL.createObjectURL(new Blob([files[i]]))]));
  }

  private async loadOwn(): Promise<void> {
    const { host, files } = this.editor;
    const paths = files.file ? await host.imagesBeside(files.file.path) : [];
    this.own = new Map(paths.map((path) => [path, undefined]));
    // One at a time, since each may be large.
    for (const path of paths) {
      if (!this.isConnected) return;
      const picture = await host
        .readAsset(path)
        .then(thumbnailOf)
        .catch(() => icon('warning'));
      this.own = new Map(this.own).set(path, picture);
    }
  }

  protected override render(): TemplateResult {
    const shelves = shelvesFor(this.field, [...this.pictures.keys()], [...this.own.keys()]);
    return html`<div class="cards" @keydown=${this.moveAmongCards}>
        ${repeat(
          shelves,
          ({ title }) => title,
          ({ title, paths }) =>
            html`<h3>${title}</h3>
              ${paths.map((path) => (title === ownFolder ? this.renderOwn(path) : this.renderBundled(path)))}`,
        )}
      </div>
      <p class="caption">${this.problem ?? 'Saving copies a library texture beside the effect.'}</p>`;
  }

  private renderOwn(path: string): TemplateResult {
    return this.renderCard(path, parse(path).base, html`<span class="picture">${this.own.get(path)}</span>`);
  }

  private renderBundled(path: string): TemplateResult {
    const { columns, rows, column, row } = tellingTile(path);
    const picture = styleMap({
      backgroundImage: `url(${this.pictures.get(path)})`,
      backgroundSize: `${100 * columns}% ${100 * rows}%`,
      backgroundPosition: `${(100 * column) / (columns - 1 || 1)}% ${(100 * row) / (rows - 1 || 1)}%`,
    });
    const tiles = columns * rows > 1 ? html`<span class="tiles">${columns}×${rows}</span>` : nothing;
    return this.renderCard(path, parse(path).name, html`<span class="picture" style=${picture}></span>${tiles}`);
  }

  private renderCard(path: string, name: string, picture: TemplateResult): TemplateResult {
    // Under its section's title, the first word of a name would only crowd out the rest.
    const caption = this.own.has(path) ? name : name.replace(/^(noise|mask|flow|normal)-/, '');
    return html`<button
      aria-label=${name}
      title=${name}
      aria-pressed=${path === this.value}
      @click=${() => this.propose(path)}
    >
      ${picture}
      <span class="ellipsis">${caption}</span>
    </button>`;
  }

  private moveAmongCards(event: KeyboardEvent): void {
    const cards = [...this.cards];
    const to = placeInGrid(cards, event);
    if (to !== undefined) cards[to]?.focus();
  }
}
