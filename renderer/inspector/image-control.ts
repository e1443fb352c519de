import { consume } from '@lit/context';
import { dequal } from 'dequal';
import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { basename } from 'pathe';
import type { Path } from '../../modules/fields/validate';
import type { System } from '../../modules/format/effect';
import { builtinPrefix } from '../../modules/format/builtin';
import { chooseAsset } from '../shell/choose-asset';
import { Control, onEdit } from './controls/control';
import { withLibrarySprite, withLibraryTrail } from '../document/flipbook-tiles';
import { type Editor, editorContext } from '../shell/editor';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';
import '../ui/popup';
import './image-thumbnail';
import { pathProperty } from './path-property';
import './texture-picker';

const settersByField: Partial<Record<string, typeof withLibrarySprite>> = {
  'material.texture': withLibrarySprite,
  'trailMaterial.texture': withLibraryTrail,
};

const white = `${builtinPrefix}white`;

/** Saving copies a bundled texture beside the effect, and such a copy has the same tiles. */
export async function isFromLibrary(host: Editor['host'], file: string): Promise<boolean> {
  const original = (await host.libraryTextures()).find((path) => basename(path) === basename(file));
  if (original === undefined) return false;
  return original === file || dequal(await host.readAsset(original), await host.readAsset(file));
}

@customElement('kunai-image-control')
export class ImageControl extends Control<string> {
  static override styles = [
    baseStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: 43px minmax(0, 1fr);
        align-items: center;
        gap: 3px 8px;
      }
      :host > kunai-popup {
        --control-height: 43px;
        grid-row: span 2;
      }
      kunai-popup span {
        padding: 0 8px;
        background: var(--hover);
        line-height: var(--control-height);
      }
    `,
  ];

  @property({ attribute: false }) none?: string;
  @property(pathProperty) path: Path = [];
  @consume({ context: editorContext }) private editor!: Editor;

  protected override render(): TemplateResult {
    const { value, label } = this;
    const picker = (): TemplateResult =>
      html`<kunai-texture-picker
        .value=${value}
        .field=${this.path}
        @edit=${onEdit((path: string) => this.take(path))}
      ></kunai-texture-picker>`;
    return html`
      <kunai-popup label="${label} thumbnail" .content=${picker}
        ><kunai-image-thumbnail reference=${value}></kunai-image-thumbnail
      ></kunai-popup>
      <span class="ellipsis" title=${value}>${value === '' ? (this.none ?? 'Soft dot') : basename(value)}</span>
      <div class="row">
        <kunai-popup class="grow" label="${label} library" .content=${picker}><span>Library…</span></kunai-popup>
        ${iconButton('folder', `Choose ${label}`, () => this.choose())}
        ${iconButton('square', 'Use a plain square', () => this.propose(white), value === white)}
        ${iconButton('close', `Clear ${label}`, () => this.propose(''), value === '')}
      </div>
    `;
  }

  /** A file that was chosen or dropped. One that cannot be read is still set, and the preview says why. */
  async take(file: string): Promise<void> {
    if (await isFromLibrary(this.editor.host, file).catch(() => false)) this.pick(file);
    else this.propose(file);
  }

  private pick(texture: string): void {
    const { path, editor, label } = this;
    const set = path[0] === 'systems' && settersByField[path.slice(-2).join('.')];
    if (!set) return this.propose(texture);
    editor.messages.attempt(label, () =>
      editor.document.changeSelected(path.slice(0, -2), (system: System) => set(system, texture)),
    );
  }

  private async choose(): Promise<void> {
    const path = await chooseAsset(this.editor, 'image');
    if (path !== null) await this.take(path);
  }
}
