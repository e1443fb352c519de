import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { Field } from '../../../modules/fields/fields';
import { schemaOf } from '../../../modules/fields/schema';
import { FieldError, validate } from '../../../modules/fields/validate';
import { cameraFields, findNamed, type SavedCamera, setupFields } from '../../../modules/protocol/preview-setup';
import type { Store } from '../../document/store';
import { onEdit } from '../../inspector/controls/control';
import '../../inspector/controls/text-box';
import '../../inspector/field-row';
import { baseStyles } from '../../ui/base-styles';
import { EditorView } from '../../ui/editor-view';
import { icon, iconButton } from '../../ui/icons';
import { menuStyles } from './menu-styles';

/** The projection, and the cameras that are saved for the effect. */
@customElement('kunai-camera-menu')
export class CameraMenu extends EditorView {
  static override styles = [
    baseStyles,
    menuStyles,
    css`
      button[aria-pressed='true'] {
        background: var(--accent-wash);
        color: var(--accent);
      }
    `,
  ];

  protected watched(): Store[] {
    return [this.editor.preview];
  }

  protected override render(): TemplateResult {
    const { setup, camera } = this.editor.preview;
    const { projection, pixelsPerMeter, cameras } = setup.values;
    const isFlat = projection === 'pixels';
    const setFov = (fov: unknown): void => camera.place({ fov: validate<number>(schemaOf(cameraFields.fov), fov) });
    return html`
      <section>
        ${this.renderRow('Projection', setupFields.projection, projection, (value) => setup.set('projection', value))}
        ${
          isFlat
            ? this.renderRow('Scale', setupFields.pixelsPerMeter, pixelsPerMeter, (value) =>
                setup.set('pixelsPerMeter', value),
              )
            : this.renderRow('Field of View', cameraFields.fov, camera.placement?.fov, setFov)
        }
      </section>
      <section>
        <h2>Saved cameras</h2>
        ${cameras.map((saved, index) => this.renderSaved(saved, index))}
        <button ?disabled=${isFlat} @click=${() => this.add()}>${icon('add')} Save this view</button>
      </section>
    `;
  }

  private renderRow(label: string, field: Field, value: unknown, set: (value: unknown) => void): TemplateResult {
    const edited = onEdit((given) => this.editor.messages.attempt(label, () => set(given)));
    return html`<kunai-field-row label=${label} .field=${field} .value=${value} @edit=${edited}></kunai-field-row>`;
  }

  private renderSaved(saved: SavedCamera, index: number): TemplateResult {
    const { camera, setup } = this.editor.preview;
    const { name } = saved;
    const rename = (typed: string): void =>
      this.change((cameras) => {
        if (typed.trim() === '' || findNamed(cameras.toSpliced(index, 1), typed))
          throw new FieldError([], 'each camera needs a name of its own.');
        return cameras.with(index, { ...saved, name: typed.trim() });
      });
    const update = (): void => this.change((cameras) => cameras.with(index, { name, ...camera.placement! }));
    return html`<div class="row">
      <button
        aria-label="Look through ${name}"
        aria-pressed=${camera.isAt(saved)}
        @click=${() => camera.lookThrough(saved)}
      >
        ${icon('camera')} Go
      </button>
      <kunai-text-box
        class="grow"
        label="Name of camera ${index + 1}"
        .value=${name}
        @edit=${onEdit(rename)}
      ></kunai-text-box>
      ${iconButton('frame', `Set ${name} to this view`, update, setup.values.projection === 'pixels')}
      ${iconButton('delete', `Delete ${name}`, () => this.change((cameras) => cameras.toSpliced(index, 1)))}
    </div>`;
  }

  private add(): void {
    this.change((cameras) => {
      let number = cameras.length + 1;
      while (findNamed(cameras, `Camera ${number}`)) number++;
      return [...cameras, { name: `Camera ${number}`, ...this.editor.preview.camera.placement! }];
    });
  }

  private change(edit: (cameras: readonly SavedCamera[]) => readonly SavedCamera[]): void {
    const { setup } = this.editor.preview;
    this.editor.messages.attempt('Saved cameras', () => setup.set('cameras', edit(setup.values.cameras)));
  }
}
