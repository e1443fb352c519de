import { provide } from '@lit/context';
import { dequal } from 'dequal';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { type AnyValues, defaultsOf, type Fields } from '../../modules/fields/fields';
import { formatPath, type Path } from '../../modules/fields/validate';
import { type PlacedSystem, systemFields } from '../../modules/format/effect';
import { isContainer } from '../../modules/format/nesting';
import { enabledField, type Module } from '../../modules/stack/module';
import { onEdit } from './controls/control';
import { type PartName, systemParts } from '../document/clips';
import { addEdgeParticles } from '../document/mesh-edits';
import type { Store } from '../document/store';
import { valueAt } from '../document/paths';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { iconButton } from '../ui/icons';
import { segmentStyles } from '../ui/segment-styles';
import './backend-note';
import './container-inspector';
import './field-group';
import './foldout';
import './material/layer-stack';
import { meshFoldouts, meshIdentityFields } from './mesh-foldouts';
import { fieldsMatching, searchContext } from './search';
import './search-box';

/** Systems that are edited together keep their own names. */
const { name: _name, ...sharedFields } = systemFields;

/** What the Material view shows, in its order. Trail Material is there only while the system has trails. */
const materialParts: readonly PartName[] = [
  'material',
  'trailMaterial',
  'textureSheetAnimation',
  'renderer',
  'customData',
];

/** The selected systems or mesh: a foldout for each module, made from its fields alone. */
@customElement('kunai-inspector')
export class Inspector extends EditorView {
  static override styles = [
    baseStyles,
    segmentStyles,
    css`
      :host {
        --mode-gutter: 18px;
        --inspector-label-width: 128px;
        --label-width: var(--inspector-label-width);
        display: block;
        overflow: hidden scroll;
        /* The title of an open foldout stays at the top. */
        scroll-padding-top: 24px;
        background: var(--panel);
      }
      .finder {
        gap: 2px;
        padding: 7px 2px 0 12px;
      }
      .views {
        margin: 6px 24px 0 12px;
      }
      h2 {
        line-height: 23px;
      }
      .identity {
        padding: 5px 6px 8px 12px;
        border-bottom: 1px solid var(--seam);
      }
      footer {
        display: grid;
        padding: 10px 24px 12px 12px;
      }
      .identity .caption {
        margin: 4px 0 0 var(--label-width);
      }
      p {
        padding: 32px;
        color: var(--faint);
        text-align: center;
      }
    `,
  ];

  /** Foldouts that the user opened or closed. The others are open while their module is on. */
  private readonly folds = new Map<Module, boolean>([
    [systemParts.get('transform')!, false],
    [meshFoldouts[0].module, false],
  ]);

  @provide({ context: searchContext }) @state() private query = '';
  @state() private showsMaterial = false;
  private shownGeneration?: number;

  protected watched(): Store[] {
    return [this.editor.document];
  }

  /** Another document starts at the top. Another system keeps the place, so that one module can be compared. */
  protected override updated(): void {
    const { generation } = this.editor.document;
    if (generation !== this.shownGeneration) this.scrollTop = 0;
    this.shownGeneration = generation;
  }

  protected override render(): unknown {
    const { selected, selectedMesh, generation } = this.editor.document;
    if (selectedMesh !== undefined) return keyed(`${generation} ${selectedMesh}`, this.renderMesh(selectedMesh));
    if (!selected) return html`<p>Add a system to edit its modules.</p>`;
    const { effect, selectedPaths } = this.editor.document;
    if (selectedPaths.some((path) => isContainer(valueAt(effect, path))))
      return keyed(
        `${generation} ${formatPath(selected.path)}`,
        html`<kunai-container-inspector></kunai-container-inspector>`,
      );
    // Open popups and picked keys belong to one system.
    return keyed(`${generation} ${formatPath(selected.path)}`, this.renderSystem(selected));
  }

  private renderSystem({ system, path }: PlacedSystem): TemplateResult {
    const isNarrowed = this.showsMaterial && this.query.trim() === '';
    const parts = isNarrowed
      ? materialParts
          .filter((name) => name !== 'trailMaterial' || system.trails.enabled)
          .map((name) => [name, systemParts.get(name)!] as const)
      : [...systemParts];
    const peers = this.peersAt(path);
    const foldAll = parts.some(([name, module]) => this.isOpen(module, system[name]))
      ? iconButton('foldAll', 'Fold all modules', () => this.foldAll())
      : iconButton('unfoldAll', 'Unfold the modules that are on', () => this.resetFolds());
    return html`
      ${this.renderFinder(foldAll)} ${this.renderViews()}
      <div class="identity">
        ${peers.length > 0 ? html`<h2>${peers.length + 1} systems</h2>` : nothing}
        <kunai-field-group
          .fields=${peers.length > 0 ? sharedFields : systemFields}
          .values=${system}
          .peers=${peers}
          .path=${path}
        ></kunai-field-group>
        ${peers.length > 0 ? nothing : html`<kunai-backend-note></kunai-backend-note>`}
      </div>
      ${keyed(
        isNarrowed,
        this.orNoMatch(
          systemFields,
          parts.map(([name, module]) => this.renderModule(module, system[name], [...path, name], name)),
        ),
      )}
    `;
  }

  private renderViews(): TemplateResult {
    const view = (label: string, showsMaterial: boolean): TemplateResult =>
      html`<button
        class="quiet grow"
        aria-label="${label} view"
        aria-pressed=${showsMaterial === this.showsMaterial}
        @click=${() => this.showView(showsMaterial)}
      >
        ${label}
      </button>`;
    return html`<div class="views row" role="group" aria-label="Inspector views">
      ${view('All modules', false)}${view('Material', true)}
    </div>`;
  }

  private showView(showsMaterial: boolean): void {
    this.showsMaterial = showsMaterial;
    this.query = '';
    if (showsMaterial) this.folds.delete(systemParts.get('material')!);
  }

  private renderFinder(button?: TemplateResult): TemplateResult {
    return html`<div class="finder row">
      <kunai-search-box
        class="grow"
        label="Search fields"
        .value=${this.query}
        @edit=${onEdit((query: string) => (this.query = query))}
      ></kunai-search-box>
      ${button}
    </div>`;
  }

  /** The fields above the foldouts always show. */
  private orNoMatch(above: Fields, foldouts: unknown[]): unknown {
    const isAbove = Object.keys(fieldsMatching('', above, {}, this.query)).length > 0;
    return isAbove || foldouts.some((foldout) => foldout !== nothing)
      ? foldouts
      : html`<p>No field matches “${this.query}”.</p>`;
  }

  private peersAt(path: Path): AnyValues[] {
    const { document } = this.editor;
    return document.peersOf(path).map((peer) => valueAt(document.effect, peer));
  }

  private renderMesh(index: number): TemplateResult {
    const { document, messages } = this.editor;
    const mesh = document.effect.meshes[index];
    const path = ['meshes', index];
    const addParticles = (): void =>
      messages.attempt('Add edge particles', () => document.commit(addEdgeParticles(document.effect, index)));
    const takesHit = mesh.dissolve.shape === 'sphere' && mesh.dissolve.mask === '';
    const foldouts = meshFoldouts.map(({ module, part }) =>
      this.renderModule(module, part ? mesh[part] : { ...mesh }, part ? [...path, part] : path),
    );
    return html`
      ${this.renderFinder()}
      <div class="identity">
        <kunai-field-group .fields=${meshIdentityFields} .values=${mesh} .path=${path}></kunai-field-group>
        ${takesHit ? html`<div class="caption">Click the model to set the hit.</div>` : nothing}
      </div>
      ${this.orNoMatch(meshIdentityFields, foldouts)}
      <footer><button @click=${addParticles}>Add edge particles</button></footer>
    `;
  }

  private isOpen(module: Module, values: AnyValues): boolean {
    return this.folds.get(module) ?? values.enabled !== false;
  }

  private foldAll(): void {
    for (const module of systemParts.values()) this.folds.set(module, false);
    this.requestUpdate();
  }

  private resetFolds(): void {
    for (const [name, module] of systemParts) if (name !== 'transform') this.folds.delete(module);
    this.requestUpdate();
  }

  /** `name` is that of a system's module, which can be copied. A search opens what it finds, on or off. */
  private renderModule(module: Module, values: AnyValues, path: Path, name?: PartName): unknown {
    const { document, messages } = this.editor;
    const query = this.query.trim();
    const fields = query ? fieldsMatching(module.title, module.fields, values, query) : module.fields;
    if (query && Object.keys(fields).length === 0) return nothing;
    const peers = this.peersAt(path);
    const open = query !== '' || this.isOpen(module, values);
    const fold = (): void => {
      this.folds.set(module, !open);
      this.requestUpdate();
    };
    const enable = (enabled: boolean): void =>
      messages.attempt(module.title, () => {
        document.setSelectedField([...path, 'enabled'], enabledField, enabled);
        if (enabled) this.folds.delete(module);
      });
    const reset = (): void =>
      messages.attempt(module.title, () =>
        document.changeSelected(path, (old: AnyValues) => ({ ...old, ...defaultsOf(module.fields) })),
      );
    const isChanged = (own: AnyValues): boolean =>
      Object.entries(module.fields).some(([key, field]) => !dequal(own[key], field.default));
    const rows = (): TemplateResult =>
      !query && (name === 'material' || name === 'trailMaterial')
        ? html`<kunai-layer-stack
            .fields=${fields}
            .values=${values}
            .peers=${peers}
            .path=${path}
          ></kunai-layer-stack>`
        : html`<kunai-field-group
            .fields=${fields}
            .values=${values}
            .peers=${peers}
            .path=${path}
          ></kunai-field-group>`;
    return guard(
      [values, open, query, ...peers],
      () =>
        html`<kunai-foldout
          label=${module.title}
          help=${module.help}
          data-module=${name ?? nothing}
          .copyable=${name !== undefined}
          .open=${open}
          .value=${module.alwaysOn ? undefined : values.enabled}
          .mixed=${peers.some(({ enabled }) => enabled !== values.enabled)}
          .changed=${[values, ...peers].some(isChanged)}
          @fold=${fold}
          @reset=${reset}
          @edit=${onEdit(enable)}
        >
          ${open ? rows() : nothing}
        </kunai-foldout>`,
    );
  }
}
