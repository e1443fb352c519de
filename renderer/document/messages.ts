import { FieldError } from '../../modules/fields/validate';
import { Model } from './model';

const refusalMilliseconds = 8000;

/** What went wrong last. A failure stays until it is dismissed; a refused edit fades. */
export class Messages extends Model {
  failure: string | undefined;
  refusal: string | undefined;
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

  /** Runs an edit, and says why if the document refuses it. */
  attempt(subject: string, edit: () => void): void {
    try {
      edit();
      this.showRefusal(undefined);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.showRefusal(`${subject}: ${error.reason}`);
    }
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
