/** The forms that a signal's and a cue's markers open. */
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { Field } from '../../modules/fields/fields';
import { isRecord, schemaOf } from '../../modules/fields/schema';
import { FieldError, validate } from '../../modules/fields/validate';
import { signalFields } from '../../modules/format/signal-fields';
import { signalNames } from '../../modules/format/signals';
import { messageOf } from '../document/messages';
import { renameSignal, withoutEntry } from '../document/signal-edits';
import type { Store } from '../document/store';
import '../inspector/controls/choice-menu';
import { onEdit } from '../inspector/controls/control';
import '../inspector/field-group';
import { baseStyles } from '../ui/base-styles';
import { EditorView } from '../ui/editor-view';
import { icon } from '../ui/icons';
import { cueLevelFields, effectsOf } from '../viewport/preview/cue-preview';
import { soundNames } from '../viewport/preview/cue-sounds';

const { name: signalName, ...signalTiming } = signalFields.signals.item;
const cue = signalFields.cues.item;
const cueGroups = { head: { name: cue.name, time: cue.time }, once: { once: cue.once }, data: { data: cue.data } };

abstract class MarkerEditor extends EditorView {
  static override styles = [
    baseStyles,
    css`
      :host {
        --label-width: 76px;
        --control-height: 20px;
        display: grid;
        grid-template-columns: 250px;
        gap: 3px;
      }
      .menu {
        display: grid;
        grid-template-columns: var(--label-width) minmax(0, 1fr) auto;
        align-items: center;
        color: var(--label);
      }
      .menu button {
        margin-left: 3px;
      }
      hr {
        width: 100%;
        margin: 4px 0;
        border: 0;
        border-top: 1px solid var(--line);
      }
      .caption {
        line-height: 14px;
      }
      footer.row {
        justify-content: space-between;
        margin-top: 6px;
      }
      footer > :last-child {
        margin-left: auto;
      }
    `,
  ];

  @property({ type: Number }) index = 0;

  protected watched(): Store[] {
    return [this.editor.document, this.editor.preview.cues];
  }

  protected row(label: string, field: Field, value: unknown, change: (value: never) => void): TemplateResult {
    const edited = onEdit((given: never) => this.editor.messages.attempt(label, () => change(given)));
    return html`<kunai-field-row label=${label} .field=${field} .value=${value} @edit=${edited}></kunai-field-row>`;
  }

  protected removeButton(list: keyof typeof signalFields, caption: string): TemplateResult {
    const { document } = this.editor;
    const remove = (): void => document.commit({ effect: withoutEntry(document.effect, list, this.index) });
    return html`<button @click=${remove}>${icon('delete')}${caption}</button>`;
  }
}

@customElement('kunai-signal-editor')
export class SignalEditor extends MarkerEditor {
  protected override render(): unknown {
    const { document } = this.editor;
    const signal = document.effect.signals[this.index];
    if (!signal) return nothing;
    const rename = (name: string): void =>
      document.commit({ effect: renameSignal(document.effect, signal.name, name) });
    const sender = signal.automatic
      ? 'It comes at this time in a game too, or sooner by'
      : 'This time is for previews. A game sends it with';
    return html`${this.row('Name', signalName, signal.name, rename)}
      <kunai-field-group .fields=${signalTiming} .values=${signal} .path=${['signals', this.index]}></kunai-field-group>
      <p class="caption">${sender} instance.signal(${JSON.stringify(signal.name)}).</p>
      <footer class="row">${this.removeButton('signals', 'Do not send')}</footer>`;
  }
}

@customElement('kunai-cue-editor')
export class CueEditor extends MarkerEditor {
  @query('input') private chooser!: HTMLInputElement;

  protected override render(): unknown {
    const { document, preview, messages } = this.editor;
    const shown = document.effect.cues[this.index];
    if (!shown) return nothing;
    const path = ['cues', this.index];
    const group = (fields: object): TemplateResult =>
      html`<kunai-field-group .fields=${fields} .values=${shown} .path=${path}></kunai-field-group>`;
    const { sound, volume, shake } = effectsOf(shown);
    const sounds = [...soundNames, ...preview.cues.files.keys()];
    return html`${group(cueGroups.head)}
      <div class="menu" title=${cue.after.help}>
        After
        <kunai-choice-menu
          label="After"
          .options=${['', ...signalNames(document.expanded)]}
          .titleOf=${(name: string) => name || 'The start'}
          .value=${shown.after}
          @edit=${onEdit((name: string) => document.setField([...path, 'after'], cue.after, name))}
        ></kunai-choice-menu>
      </div>
      ${group(cueGroups.once)}
      <hr />
      <div class="menu" title='Its name is saved in the data as "sound", for the game to play its own'>
        Sound
        <kunai-choice-menu
          label="Sound"
          .options=${[...new Set(['', ...sounds, sound])]}
          .titleOf=${(name: string) => name || 'None'}
          .value=${sound}
          @edit=${onEdit((name: string) => messages.attempt('Sound', () => this.setSound(name)))}
        ></kunai-choice-menu>
        <button title="Hear a sound file of your own" @click=${() => this.chooser.click()}>File…</button>
        <input hidden type="file" accept="audio/*" aria-label="Sound file" @change=${() => this.takeFile()} />
      </div>
      ${sound && !sounds.includes(sound) ? html`<p class="caption">A click stands in for it until you choose its file.</p>` : nothing}
      ${sound ? this.row('Volume', cueLevelFields.volume, volume, (value) => this.setLevel('volume', value)) : nothing}
      ${this.row('Shake', cueLevelFields.shake, shake, (value) => this.setLevel('shake', value))}
      ${group(cueGroups.data)}
      <footer class="row">
        <button ?disabled=${!sound && shake === 0} @click=${() => preview.cues.play(shown)}>${icon('play')}Try</button>
        ${this.removeButton('cues', 'Delete')}
      </footer>`;
  }

  /** `undefined` takes it out. */
  private setData(name: string, value: unknown): void {
    const { document } = this.editor;
    const { data } = document.effect.cues[this.index];
    const path = ['cues', this.index, 'data'];
    if (!isRecord(data)) throw new FieldError(path, 'the data has to be an object, such as {}, to hold it.');
    const entries = Object.entries({ ...data, [name]: value }).filter(([, each]) => each !== undefined);
    document.setField(path, cue.data, Object.fromEntries(entries));
  }

  private setLevel(name: keyof typeof cueLevelFields, given: number): void {
    const value = validate(schemaOf(cueLevelFields[name]), given, [name]);
    this.setData(name, value === cueLevelFields[name].default ? undefined : value);
  }

  private setSound(name: string): void {
    this.setData('sound', name || undefined);
    this.editor.preview.cues.play(this.editor.document.effect.cues[this.index]);
  }

  private async takeFile(): Promise<void> {
    const { preview, messages } = this.editor;
    const [file] = this.chooser.files ?? [];
    this.chooser.value = '';
    if (!file) return;
    await preview.cues.addFile(file).then(
      () => this.isConnected && messages.attempt('Sound', () => this.setSound(file.name)),
      (error: unknown) => messages.showRefusal(`${file.name}: ${messageOf(error)}`),
    );
  }
}
