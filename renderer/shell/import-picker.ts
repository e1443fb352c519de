import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Choice } from '../../modules/authoring/imported';
import { baseStyles } from '../ui/base-styles';
import { Modal, modalStyles } from '../ui/modal';
import { counted } from '../../modules/base/counted';

/** A shorter list is read at a glance. */
const leastToSearch = 9;

/** Asks which effects of a package or a scene to import. */
@customElement('kunai-import-picker')
export class ImportPicker extends Modal {
  static override styles = [
    baseStyles,
    modalStyles,
    css`
      form {
        --control-height: 26px;
        display: flex;
        flex-direction: column;
        width: 680px;
        max-width: 100%;
        min-height: 0;
      }
      header,
      footer {
        display: flex;
        align-items: center;
        gap: 8px;
        padding: 10px 18px;
      }
      footer {
        border-top: 1px solid var(--seam);
      }
      footer button {
        padding: 0 14px;
      }
      button.primary {
        background: var(--accent);
        color: var(--well);
        font-weight: 600;
      }
      input[type='search'] {
        width: 220px;
        height: var(--control-height);
        padding: 0 8px;
        border: 1px solid var(--line);
        border-radius: var(--radius);
        background: var(--well);
        color: inherit;
        font: inherit;
      }
      .list {
        max-height: 50vh;
        border-top: 1px solid var(--seam);
        overflow: auto;
      }
      .list label {
        display: grid;
        grid-template-columns: 14px 190px 1fr auto;
        align-items: center;
        gap: 8px;
        height: 28px;
        padding: 0 18px;
        cursor: pointer;
      }
      .list label:hover {
        background: var(--raised);
      }
      .list p {
        margin: 18px;
      }
      .faint {
        color: var(--label);
      }
    `,
  ];

  protected override readonly closesLightly = false;
  @state() private picked: ReadonlySet<Choice>;
  @state() private search = '';
  private answer?: (names: string[]) => void;

  constructor(
    private readonly fileName: string,
    private readonly choices: readonly Choice[],
  ) {
    super();
    this.picked = new Set(choices);
  }

  /** Resolves with the names that were picked, or with none if it is cancelled. */
  show(): Promise<string[]> {
    document.body.append(this);
    return new Promise((resolve) => (this.answer = resolve));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.answer?.([]);
  }

  private tick(choices: readonly Choice[], { target }: Event): void {
    const { checked } = target as HTMLInputElement;
    this.picked = new Set(
      this.choices.filter((choice) => (choices.includes(choice) ? checked : this.picked.has(choice))),
    );
  }

  private renderRow(choice: Choice): TemplateResult {
    const { name, place, systems, copies } = choice;
    return html`<label title=${place}>
      <input
        type="checkbox"
        aria-label=${name}
        .checked=${live(this.picked.has(choice))}
        @change=${(event: Event) => this.tick([choice], event)}
      />
      <span class="ellipsis">${name}</span>
      <span class="ellipsis faint">${place}</span>
      <span class="faint">${copies > 1 ? `${copies} alike · ` : ''}${counted(systems, 'system')}</span>
    </label>`;
  }

  protected override render(): TemplateResult {
    const words = this.search.toLowerCase().split(/\s+/);
    const shown = this.choices.filter(({ name, place }) =>
      words.every((word) => `${name} ${place}`.toLowerCase().includes(word)),
    );
    // What a search hides is not taken, so that what is seen is what comes in.
    const taken = shown.filter((choice) => this.picked.has(choice));
    const submit = (event: Event): void => {
      event.preventDefault();
      this.answer?.(taken.map(({ name }) => name));
      this.close();
    };
    const searchBox = html`<input
      type="search"
      aria-label="Search"
      placeholder="Search"
      @input=${({ target }: Event) => (this.search = (target as HTMLInputElement).value)}
    />`;
    return this.renderFrame(
      `Import from ${this.fileName}`,
      html`<form @submit=${submit}>
        <header>
          <label class="tick grow">
            <input
              type="checkbox"
              aria-label="All"
              .checked=${live(taken.length > 0 && taken.length === shown.length)}
              .indeterminate=${live(taken.length > 0 && taken.length < shown.length)}
              @change=${(event: Event) => this.tick(shown, event)}
            />
            ${shown.length < this.choices.length ? `${shown.length} of` : 'All'} ${this.choices.length} effects
          </label>
          ${this.choices.length >= leastToSearch ? searchBox : nothing}
        </header>
        <div class="list">
          ${shown.length > 0 ? shown.map((choice) => this.renderRow(choice)) : html`<p class="faint">No effect matches.</p>`}
        </div>
        <footer>
          <span class="grow faint">${taken.length > 1 ? 'They go in one folder, and share their textures.' : ''}</span>
          <button type="button" @click=${() => this.close()}>Cancel</button>
          <button class="primary" autofocus ?disabled=${taken.length === 0}>
            Import ${counted(taken.length, 'Effect')}…
          </button>
        </footer>
      </form>`,
    );
  }
}
