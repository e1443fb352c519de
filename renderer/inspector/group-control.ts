import { consume } from '@lit/context';
import { dequal } from 'dequal';
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { AnyValues, GroupField } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { Control } from './controls/control';
import { baseStyles } from '../ui/base-styles';
import { iconButton } from '../ui/icons';
import { pathProperty, peersProperty } from './path-property';
import { isSought, searchContext } from './search';

/** Nested fields on a card, which stays folded while they have their defaults. Its button sits on the label's line. */
@customElement('kunai-group-control')
export class GroupControl extends Control<AnyValues> {
  static override styles = [
    baseStyles,
    css`
      button {
        position: absolute;
        top: 0;
        right: -2px;
      }
      kunai-field-group {
        --label-width: calc(var(--inspector-label-width) - 12px);
        padding: 6px 0 6px 12px;
        border-radius: var(--radius);
        background: var(--raised);
      }
    `,
  ];

  @property({ attribute: false }) field!: GroupField;
  @property(pathProperty) path: Path = [];
  @property(peersProperty) peers: readonly AnyValues[] = [];
  @state() private isOpen?: boolean;
  @consume({ context: searchContext, subscribe: true }) @state() private query = '';

  protected override render(): TemplateResult {
    const { field, label, value } = this;
    const isChanged = [value, ...this.peers].some((values) => !dequal(values, field.default));
    // One that belongs to a mode shows because that mode has just been chosen.
    const isOpen = isSought(label, field, this.query) || (this.isOpen ?? (isChanged || !!field.when));
    const toggle = (): void => void (this.isOpen = !isOpen);
    // Once used it stays open, also as a drag passes through the defaults.
    const keepOpen = (): void => void (this.isOpen = true);
    return html`${iconButton(isOpen ? 'foldAll' : 'unfoldAll', `${isOpen ? 'Fold' : 'Unfold'} ${label}`, toggle)}
    ${
      isOpen
        ? html`<kunai-field-group
            role="group"
            aria-label=${label}
            .fields=${field.fields}
            .values=${value}
            .peers=${this.peers}
            .path=${this.path}
            @focusin=${keepOpen}
            @pointerdown=${keepOpen}
          ></kunai-field-group>`
        : nothing
    }`;
  }
}
