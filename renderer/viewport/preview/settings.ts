import { defaultsOf, type Fields, type Values } from '../../../modules/fields/fields';
import { schemaOf } from '../../../modules/fields/schema';
import { validate } from '../../../modules/fields/validate';
import { Store } from '../../document/store';

/** Values of declared fields that belong to the preview: they are not in the effect, and undo leaves them alone. */
export class Settings<F extends Fields = Fields> extends Store {
  values: Values<F>;

  constructor(readonly fields: F) {
    super();
    this.values = defaultsOf(fields);
  }

  /** Throws a `FieldError` for a value that the field cannot hold. */
  set(name: keyof F & string, value: unknown): void {
    this.replace({ ...this.values, [name]: validate(schemaOf(this.fields[name]), value) });
  }

  replace(values: Values<F>): void {
    this.values = values;
    this.changed();
  }
}
