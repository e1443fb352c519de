/**
 * `constructor(readonly size)` names a variable and a property at once. It becomes `size$as$e`, which compiles to
 * `this.size$as$e = size$as$e`, and that becomes `this.e = size`.
 */
export const parameterMark = '$as$';

export const withoutParameterMarks = (code: string): string =>
  code.replace(/(?<=this\.)\w+\$as\$/g, '').replace(/\$as\$[\w$]+/g, '');
