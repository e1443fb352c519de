import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { baseStyles } from '../ui/base-styles';
import { icon } from '../ui/icons';
import { modalStyles } from '../ui/modal';
import { segmentStyles } from '../ui/segment-styles';
import { Sheet } from '../ui/sheet';

export interface Outcome {
  /** From the folder. */
  readonly name: string;
  readonly error?: string;
  readonly remarks: readonly string[];
}

const toneOf = ({ error, remarks }: Outcome): 'error' | 'warning' | 'done' =>
  error !== undefined ? 'error' : remarks.length > 0 ? 'warning' : 'done';
const tones = ['error', 'warning', 'done'];

/** The progress of work on a whole folder, and then what became of each effect. Closing it stops the work. */
@customElement('kunai-folder-sheet')
export class FolderSheet extends Sheet {
  static override styles = [
    baseStyles,
    modalStyles,
    segmentStyles,
    css`
      .outcomes {
        width: 720px;
        max-width: 100%;
        height: 380px;
        margin: 0;
        padding: 10px 18px;
        overflow: auto;
      }
      li {
        display: grid;
        grid-template-columns: 14px 200px minmax(0, 1fr);
        gap: 8px;
        padding: 3px 0;
        line-height: var(--control-height);
      }
      li > .icon {
        margin-top: 3px;
      }
      li button.quiet {
        justify-self: start;
        max-width: 100%;
        padding: 0 4px;
        color: var(--text);
      }
      li p {
        margin: 0;
        color: var(--label);
        overflow-wrap: anywhere;
        white-space: pre-line;
        user-select: text;
      }
      .error > .icon {
        color: var(--danger);
      }
      .warning > .icon {
        color: var(--warning);
      }
      .done > .icon {
        color: var(--gpu);
      }
      footer.row {
        --control-height: 24px;
        gap: 12px;
        padding: 10px 12px 10px 18px;
        border-top: 1px solid var(--seam);
      }
      progress {
        width: 200px;
        height: 4px;
        appearance: none;
      }
      progress::-webkit-progress-bar {
        background: var(--line);
      }
      progress::-webkit-progress-value {
        background: var(--accent);
      }
    `,
  ];

  protected override readonly closesLightly = false;
  @property() status = '';
  /** From 0 to 1, until the work is over. */
  @property({ attribute: false }) progress: number | undefined = 0;
  @property({ attribute: false }) outcomes: readonly Outcome[] = [];
  /** For the header. */
  @property({ attribute: false }) tools?: TemplateResult;
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;

  constructor(
    private readonly heading: string,
    private readonly openEffect: (name: string) => void,
  ) {
    super();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.closing.abort();
  }

  protected override render(): TemplateResult {
    const { progress, status } = this;
    const gravestFirst = this.outcomes.toSorted((a, b) => tones.indexOf(toneOf(a)) - tones.indexOf(toneOf(b)));
    return this.renderFrame(
      this.heading,
      html`<ul class="outcomes">
          ${gravestFirst.map((outcome) => this.renderOutcome(outcome))}
        </ul>
        <footer class="row">
          <span class="grow ellipsis" role="status" title=${status}>${status}</span>
          ${progress === undefined ? nothing : html`<progress aria-label=${this.heading} value=${progress}></progress>`}
          <button autofocus @click=${() => this.close()}>${progress === undefined ? 'Done' : 'Cancel'}</button>
        </footer>`,
      this.tools,
    );
  }

  private renderOutcome(outcome: Outcome): TemplateResult {
    const { name, error, remarks } = outcome;
    const open = (): void => {
      this.close();
      this.openEffect(name);
    };
    return html`<li class=${toneOf(outcome)}>
      ${icon(toneOf(outcome))}
      <button class="quiet" title="Open ${name}" @click=${open}><span class="ellipsis">${name}</span></button>
      <p>${error ?? remarks.join('\n')}</p>
    </li>`;
  }
}
