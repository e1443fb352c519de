/** A part of a record, as a vertex shader sees it. */
export interface RecordAttribute {
  /** Its name in the shader. */
  readonly kind: string;
  /** Where it starts in the record. */
  readonly word: number;
  /** How many components it has. */
  readonly size: number;
  /** Its components are 16-bit shares of 1, two to a word, and not floats. */
  readonly packed?: boolean;
}
