import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { basename, dirname } from 'pathe';
import { headingOf, type Note, type NoteKind, noteKinds } from '../../modules/base/report';
import { baseStyles } from '../ui/base-styles';
import { modalStyles } from '../ui/modal';
import { Sheet } from '../ui/sheet';

/** What an import or an export could not carry over, and what an export took. */
@customElement('kunai-report-sheet')
export class ReportSheet extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    css`
      .notes {
        display: grid;
        gap: 18px;
        width: 680px;
        max-width: 100%;
        padding: 18px;
        overflow: auto;
        overflow-wrap: anywhere;
        user-select: text;
      }
      dl {
        display: grid;
        grid-template-columns: 170px 1fr;
        gap: 7px 16px;
        margin: 8px 0 0;
      }
      dt {
        color: var(--label);
      }
      dd {
        margin: 0;
      }
    `,
  ];

  constructor(
    private readonly heading: string,
    private readonly notes: readonly Note[],
    /** The paths of the files that an export took. */
    private readonly taken: readonly string[] = [],
  ) {
    super();
  }

  protected override render(): TemplateResult {
    const section = (kind: NoteKind): unknown => {
      const notes = this.notes.filter((note) => note.kind === kind);
      if (notes.length === 0) return nothing;
      return html`<section>
        <h2>${headingOf(kind)}</h2>
        <dl>
          ${notes.map(
            ({ subjects, text }) =>
              html`<dt>${subjects.join(', ')}</dt>
                <dd>${text}</dd>`,
          )}
        </dl>
      </section>`;
    };
    const body = this.notes.length > 0 ? noteKinds.map(section) : 'Nothing was approximated or left out.';
    const files = html`<section>
      <h2>Files taken</h2>
      <dl>
        ${this.taken.map(
          (path) =>
            html`<dt>${basename(path)}</dt>
              <dd>${dirname(path)}</dd>`,
        )}
      </dl>
    </section>`;
    return this.renderFrame(
      this.heading,
      html`<div class="notes">${body}${this.taken.length > 0 ? files : nothing}</div>`,
    );
  }
}
