/** Numbers as they are typed and shown. Neither depends on the locale. */

export type Parsed = { value: number } | { problem: string };

const decimal = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A thousand in one country and one in another. `1.125` is not among them, since the boxes show such numbers. */
const maybeGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3}|\.000)$/;

/** A comma and a point are both the decimal mark. */
export function parseNumber(typed: string): Parsed {
  const text = typed.trim().replace('−', '-');
  const value = Number(text.replace(',', '.'));
  if (maybeGrouped.test(text)) {
    return { problem: `“${text}” could mean ${text.replace(/[.,]/, '')} or ${value}. Type one of those.` };
  }
  if (decimal.test(text) && Number.isFinite(value)) return { value: value + 0 };
  const shown = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return { problem: `“${shown}” is not a number. Type one such as 1500, 0.2 or 0,2, with no thousands separator.` };
}

/** Short enough for a box. The value keeps its other digits until something else is typed. */
export function formatNumber(value: number): string {
  const digits = Math.max(5, Math.ceil(Math.log10(Math.abs(value) + 1)) + 2);
  const short = Number(value.toPrecision(Math.min(digits, 17)));
  return String(short);
}
