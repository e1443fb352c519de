import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { basename } from 'pathe';
import { type AnyValues, choice, defaultsOf, type Fields } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import {
  allSystems,
  type NestedEffect,
  type Playback,
  type System,
  systemFields,
  transformFields,
} from '../../modules/format/effect';
import { containerDelayField, isContainer } from '../../modules/format/nesting';
import { referenceTo } from '../../modules/format/references';
import { main } from '../../modules/stack/main';
import { withNested } from '../document/nested-edits';
import { isWithin, valueAt } from '../document/paths';
import type { Store } from '../document/store';
import { openNested } from '../hierarchy/add-effect';
import { chooseAsset } from '../shell/choose-asset';
import { relink } from '../shell/relink';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon, iconButton } from '../ui/icons';
import { onEdit } from './controls/control';
import { counted } from '../../modules/base/counted';
import './field-group';
import './field-row';
import './foldout';
import './nested-overrides';

const identityFields = { name: systemFields.name, active: systemFields.active };
const sharedFields = { active: systemFields.active };
const timingFields = { startDelay: containerDelayField, startOn: main.fields.startOn, stopOn: main.fields.stopOn };
const placeFields = {
  ...transformFields,
  scale: { ...transformFields.scale, help: 'Scales all that is in it: places, sizes, speeds and gravity.' },
};
const playbackField = choice(['asSaved', 'loop', 'once'], {
  help: 'Has this use loop or play once, whatever its file says.',
});

/** The selected group or nested effect. With systems among the selection, it shows what they all have. */
@customElement('kunai-container-inspector')
export class ContainerInspector extends EditorView {
  static override styles = [
    baseStyles,
    css`
      .identity {
        padding: 12px 6px 8px 12px;
        border-bottom: 1px solid var(--seam);
      }
      .card {
        gap: 10px;
        margin: 0 var(--mode-gutter) 10px 0;
        padding: 8px 8px 8px 10px;
        border-radius: 6px;
        background: var(--raised);
      }
      .badge {
        display: grid;
        flex: none;
        place-items: center;
        width: 30px;
        height: 30px;
        border-radius: 6px;
        background: color-mix(in srgb, currentColor 14%, transparent);
        color: var(--label);
      }
      .badge .icon {
        width: 16px;
        height: 16px;
      }
      .badge.nested {
        color: var(--gizmo-field);
      }
      .badge.problem {
        color: var(--warning);
      }
      .card b {
        display: block;
        font-weight: 600;
      }
      .card .row {
        flex: none;
      }
      p.problem {
        margin: -2px var(--mode-gutter) 10px 0;
        color: var(--warning);
        overflow-wrap: anywhere;
        user-select: text;
      }
      kunai-field-row {
        display: block;
        margin-top: 3px;
      }
    `,
  ];

  @state() private folded: readonly string[] = [];

  protected watched(): Store[] {
    return [this.editor.document];
  }

  protected override render(): TemplateResult | typeof nothing {
    const { effect, selected, selectedPaths } = this.editor.document;
    if (!selected) return nothing;
    const { system, path } = selected;
    const peers = selectedPaths.slice(1).map((peer) => valueAt<System>(effect, peer));
    const use = peers.length === 0 ? system.nested : undefined;
    const rows = (fields: Fields, part?: 'main' | 'transform'): TemplateResult =>
      html`<kunai-field-group
        .fields=${fields}
        .values=${part ? system[part] : system}
        .peers=${part ? peers.map((peer) => peer[part]) : peers}
        .path=${part ? [...path, part] : path}
      ></kunai-field-group>`;
    const timing = html`${rows(timingFields, 'main')}${use ? this.renderPlayback(use, path) : nothing}`;
    return html`<div class="identity">
        ${use ? this.renderFile(use, path) : this.renderSummary(system, peers.length)}
        ${rows(peers.length > 0 ? sharedFields : identityFields)}
      </div>
      ${this.renderSection('Transform', 'Where it stands.', rows(placeFields, 'transform'), [...path, 'transform'], placeFields)}
      ${[system, ...peers].every(isContainer) ? this.renderSection('Timing', 'When it plays.', timing, [...path, 'main'], timingFields) : nothing}
      ${use ? this.renderSection('Overrides', 'What differs in this use of the effect.', this.renderOverrides(use, path)) : nothing}`;
  }

  private renderCard(
    look: string,
    drawing: TemplateResult,
    title: string,
    caption: string,
    tools?: unknown,
  ): TemplateResult {
    return html`<div class="card row">
      <span class="badge ${look}">${drawing}</span>
      <div class="grow">
        <b class="ellipsis">${title}</b>
        <div class="caption ellipsis" title=${caption}>${caption}</div>
      </div>
      <div class="row">${tools}</div>
    </div>`;
  }

  private renderSummary({ children }: System, peers: number): TemplateResult {
    if (peers > 0) return this.renderCard('', icon('group'), `${peers + 1} selected`, 'An edit changes them all');
    const count = allSystems({ ...this.editor.document.effect, systems: children }).length;
    const caption = count > 0 ? `Moves, scales and delays ${counted(count, 'system')}` : 'Drag systems into it';
    return this.renderCard('', icon('group'), 'Group', caption);
  }

  private renderFile({ file }: NestedEffect, path: Path): TemplateResult {
    const { editor } = this;
    const { document } = editor;
    const problems = document.nestingProblems.filter(
      (problem) => problem.path.length > 0 && isWithin(path, problem.path),
    );
    const isLost = problems.some(({ lost }) => lost);
    const replace = async (): Promise<void> => {
      const { effect } = document;
      const chosen = await chooseAsset(editor, 'effect');
      if (chosen !== null && document.effect === effect) this.change('Effect', path, { file: chosen });
    };
    const tools = isLost
      ? html`<button @click=${() => relink(editor, file, 'effect')}>Relink…</button>`
      : html`${iconButton('folder', 'Use another effect here', () => void replace())}
          <button
            title="Edit it in a tab. Saving changes every effect that uses it"
            @click=${() => openNested(editor, file)}
          >
            Open
          </button>`;
    const place = document.path ? referenceTo(document.path, file) : file;
    const [look, drawing] = problems.length > 0 ? ['problem', icon('warning')] : ['nested', icon('nested')];
    return html`${this.renderCard(look, drawing, basename(file), place === basename(file) ? 'Beside this effect' : place, tools)}
    ${problems.map(({ message }) => html`<p class="problem">${message.slice(`${valueAt<System>(document.effect, path).name}: `.length)}</p>`)}`;
  }

  private renderPlayback({ playback }: NestedEffect, path: Path): TemplateResult {
    const chosen = (option: string): void =>
      this.change('Playback', path, { playback: option === 'asSaved' ? undefined : (option as Playback) });
    return html`<kunai-field-row
      label="Playback"
      resettable
      .field=${playbackField}
      .value=${playback ?? 'asSaved'}
      @edit=${onEdit(chosen)}
    ></kunai-field-row>`;
  }

  private renderOverrides(use: NestedEffect, path: Path): TemplateResult {
    const inner = this.editor.document.nesting.effectAt(use.file);
    return html`<kunai-nested-overrides .path=${path} .use=${use} .inner=${inner}></kunai-nested-overrides>`;
  }

  /** With `fields` it can be reset. */
  private renderSection(
    title: string,
    help: string,
    body: TemplateResult,
    path?: Path,
    fields?: Fields,
  ): TemplateResult {
    const { document, messages } = this.editor;
    const isOpen = !this.folded.includes(title);
    const reset = (): void =>
      messages.attempt(
        title,
        () => fields && document.changeSelected(path!, (old: AnyValues) => ({ ...old, ...defaultsOf(fields) })),
      );
    const values = path && valueAt<AnyValues>(document.effect, path);
    return html`<kunai-foldout
      label=${title}
      help=${help}
      .open=${isOpen}
      .changed=${Object.entries(fields ?? {}).some(([name, field]) => String(values![name]) !== String(field.default))}
      @fold=${() => (this.folded = isOpen ? [...this.folded, title] : this.folded.filter((other) => other !== title))}
      @reset=${reset}
      >${body}</kunai-foldout
    >`;
  }

  private change(subject: string, path: Path, change: Partial<NestedEffect>): void {
    const { document, messages } = this.editor;
    messages.attempt(subject, () => document.commit({ effect: withNested(document.effect, path, change) }));
  }
}
