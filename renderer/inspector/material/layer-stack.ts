import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { basename } from 'pathe';
import { type AnyValues, applies, type Fields, type ImageField, titleCase } from '../../../modules/fields/fields';
import type { Path } from '../../../modules/fields/validate';
import type { MaterialName } from '../../../modules/format/drawn-images';
import type { MaterialSettings } from '../../../modules/stack/material-fields';
import type { Store } from '../../document/store';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { icon, iconButton } from '../../ui/icons';
import { cssGradient } from '../controls/color/css-colors';
import { onEdit } from '../controls/control';
import '../controls/share-slider';
import '../field-group';
import { pathProperty, peersProperty } from '../path-property';
import { groupOf, isAdded, isOn, type LayerName, layerNames, layerStarts, sectionsOf } from './layer-list';
import { layerStyles } from './layer-styles';
import { summaryOf } from './layer-summary';
import { LayerThumbnails } from './layer-thumbnails';
import { palettes } from './palettes';

/** A material's fields as a stack of layers, of which one is unfolded at a time. */
@customElement('kunai-layer-stack')
export class LayerStack extends EditorView {
  static override styles = [baseStyles, layerStyles];

  @property({ attribute: false }) fields!: Fields;
  @property({ attribute: false }) values!: MaterialSettings;
  @property(pathProperty) path: Path = [];
  @property(peersProperty) peers: readonly AnyValues[] = [];
  @state() private unfolded?: LayerName | 'sprite' | 'none';
  @state() private life = 0.35;

  private readonly thumbnails = new LayerThumbnails(
    this,
    () => {
      const { effect, selected } = this.editor.document;
      if (!selected) return undefined;
      const { system } = selected;
      const files = this.editor.preview.scene?.textures.version;
      const module = this.path.at(-1) as MaterialName;
      return { effect, system, module, layers: [undefined, ...this.layers], life: this.life, files };
    },
    (reference) => this.editor.host.readAsset(reference),
  );

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview];
  }

  /** One that is being edited stays, also as a drag passes through its defaults. */
  private get layers(): LayerName[] {
    return this.possibleLayers.filter((layer) => isAdded(this.values, layer) || layer === this.unfolded);
  }

  private get possibleLayers(): LayerName[] {
    return layerNames.filter((layer) => applies(groupOf(layer), this.values));
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.unfolded ??= this.layers.length > 0 ? 'none' : 'sprite';
  }

  protected override render(): TemplateResult {
    const { leading, sprite, trailing } = sectionsOf(this.fields);
    const { layers } = this;
    const { fault } = this.thumbnails;
    return html`
      ${this.renderRows(leading)}
      <div class="heading row">
        <span class="grow">Layers</span>
        <span class="caption">at ${Math.round(100 * this.life)}% of life</span>
        <kunai-share-slider
          label="Thumbnail life"
          title="The moment of a particle's life that the thumbnails show"
          .value=${this.life}
          @edit=${onEdit((life: number) => (this.life = life))}
        ></kunai-share-slider>
      </div>
      ${fault ? html`<p class="caption">No thumbnails: ${fault}</p>` : nothing}
      ${this.renderLayer(undefined, () => this.renderRows(sprite))}
      ${repeat(layers, String, (layer) => this.renderLayer(layer, () => this.renderGroup(layer)))}
      <div class="spare">
        ${this.possibleLayers.filter((layer) => !layers.includes(layer)).map((layer) => this.renderAdder(layer))}
      </div>
      ${this.renderRows(trailing)}
    `;
  }

  private renderRows(fields: Fields, layer?: LayerName): TemplateResult {
    const within = (values: AnyValues): unknown => (layer ? values[layer] : values);
    return html`<kunai-field-group
      .fields=${fields}
      .values=${within(this.values)}
      .peers=${this.peers.map(within)}
      .path=${layer ? [...this.path, layer] : this.path}
    ></kunai-field-group>`;
  }

  private renderGroup(layer: LayerName): TemplateResult {
    const swatches = Object.entries(layer === 'ramp' ? palettes : {}).map(
      ([name, gradient]) =>
        html`<button
          aria-label="${name} ramp"
          title=${name}
          style="background: ${cssGradient(gradient)}"
          @click=${() => this.change('ramp', (old) => ({ ...old, color: { gradient } }))}
        ></button>`,
    );
    return html`${this.renderRows(groupOf(layer).fields, layer)}
    ${swatches.length > 0 ? html`<div class="palettes"><span>Presets</span>${swatches}</div>` : nothing}`;
  }

  /** `undefined` is the sprite. */
  private renderLayer(layer: LayerName | undefined, rows: () => TemplateResult): TemplateResult {
    const name = layer ?? 'sprite';
    const [title, isOpen] = [titleCase(name), this.unfolded === name];
    const summary = summaryOf(this.values, layer, (this.fields.texture as ImageField).none);
    return html`<section role="group" aria-label=${title} class=${layer && !isOn(this.values, layer) ? 'off' : ''}>
      <header>
        <button
          class="title"
          aria-label="${title} layer"
          aria-expanded=${isOpen}
          title=${layer ? groupOf(layer).help : 'The image that the other layers start from.'}
          @click=${() => (this.unfolded = isOpen ? 'none' : name)}
        >
          ${this.thumbnails.canvasOf(layer)}
          <span class="words"><b>${title}</b><span class="caption ellipsis">${summary}</span></span>
          ${icon('chevron')}
        </button>
        ${layer ? iconButton('close', `Remove ${title}`, () => this.removeLayer(layer)) : nothing}
      </header>
      ${isOpen ? html`<div class="body">${rows()}</div>` : nothing}
    </section>`;
  }

  private renderAdder(layer: LayerName): TemplateResult {
    const title = titleCase(layer);
    return html`<button aria-label="Add ${title}" title=${groupOf(layer).help} @click=${() => this.addLayer(layer)}>
      ${icon('add')}${title}
    </button>`;
  }

  private change(layer: LayerName, change: (old: AnyValues) => AnyValues): void {
    const { document, messages } = this.editor;
    messages.attempt(titleCase(layer), () => document.changeSelected([...this.path, layer], change));
  }

  private async addLayer(layer: LayerName): Promise<void> {
    const start: { texture?: string; values?: AnyValues } = layerStarts[layer];
    const library = start.texture ? await this.editor.host.libraryTextures() : [];
    const texture = library.find((path) => basename(path) === start.texture);
    this.change(layer, (old) => ({ ...old, ...start.values, ...(texture && { texture }) }));
    this.unfolded = layer;
  }

  private removeLayer(layer: LayerName): void {
    this.change(layer, () => groupOf(layer).default);
    if (this.unfolded === layer) this.unfolded = 'none';
  }
}
