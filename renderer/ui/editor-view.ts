import { consume } from '@lit/context';
import { LitElement } from 'lit';
import type { Store } from '../document/store';
import { type Editor, editorContext } from '../shell/editor';

/** An element that reads the editor's stores, and draws again when those it watches change. */
export abstract class EditorView extends LitElement {
  @consume({ context: editorContext }) protected editor!: Editor;
  private subscriptions: (() => void)[] = [];

  protected abstract watched(): Store[];

  override connectedCallback(): void {
    super.connectedCallback();
    this.subscriptions = this.watched().map((store) => store.subscribe(() => this.requestUpdate()));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }
}
