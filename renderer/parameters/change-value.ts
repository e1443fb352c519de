import type { Parameter, ParameterValue } from '../../modules/fields/parameters';
import { validate } from '../../modules/fields/validate';
import { valueIn, valueSchemaOf } from '../../modules/format/parameters';
import { setValue } from '../document/parameter-edits';
import type { Editor } from '../shell/editor';

/** What a slider or a handle does: it edits the default or the variant on show, or else records a change. */
export function changeValue({ document, messages, preview }: Editor, parameter: Parameter, value: unknown): void {
  const { standIn, transport } = preview;
  messages.attempt(parameter.name, () => {
    const valid = validate<ParameterValue>(valueSchemaOf(parameter), value);
    if (standIn.isRecording) standIn.record(parameter, valid, transport.time);
    else document.commit({ effect: setValue(document.effect, parameter.name, valid, standIn.variant?.name) });
  });
}

/** The value that the panel and the handles show. Recorded changes count only while recording, since edits then go there. */
export function shownValue({ preview: { standIn, transport } }: Editor, parameter: Parameter): ParameterValue {
  const changed = standIn.isRecording ? standIn.changedAt(parameter, transport.time) : undefined;
  return changed ?? valueIn(standIn.variant, parameter);
}
