import { FieldError } from '../../modules/fields/validate';
import { Store } from './store';
import { SlowWork } from './slow-work';

const refusalMilliseconds = 8000;

/** The key of the notice of a relink, which goes when another effect is opened. */
export const relinked = 'relinked';

/** The key of the notice of an export, which goes when another effect is opened. */
export const exported = 'exported';

/** The key of the notice that the browser's server has gone. */
export const serverStopped = 'server stopped';

/** A question that waits beside the work, and does not stop it. */
export interface Offer {
  text: string;
  isWarning?: boolean;
  /** By the label of each button. */
  choices: Record<string, () => void>;
  dismiss?(): void;
}

/** What went wrong last, and what waits. A failure stays until it is dismissed; a refused edit fades. */
export class Messages extends Store {
  failure: string | undefined;
  refusal: string | undefined;
  /** The press that had typed text refused may go on to edit something else, and that must not hide the reason. */
  keepsRefusal = false;
  readonly offers = new Map<string, Offer>();
  readonly slowWork = new SlowWork();
  private fade: ReturnType<typeof setTimeout> | undefined;

  showFailure(message: string | undefined): void {
    this.failure = message;
    this.changed();
  }

  showRefusal(message: string | undefined): void {
    if (message === undefined && this.refusal === undefined) return;
    this.refusal = message;
    clearTimeout(this.fade);
    if (message !== undefined) this.fade = setTimeout(() => this.showRefusal(undefined), refusalMilliseconds);
    this.changed();
  }

  /** Takes the place of an earlier offer with the same key. */
  offer(key: string, offer: Offer): void {
    this.offers.set(key, offer);
    this.changed();
  }

  withdraw(key: string): void {
    if (this.offers.delete(key)) this.changed();
  }

  /** Runs an edit, and says why if the document refuses it. */
  attempt(subject: string, edit: () => void): void {
    try {
      edit();
      if (!this.keepsRefusal) this.showRefusal(undefined);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.showRefusal(`${subject}: ${error.reason}`);
    }
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
