import { isRecord } from '../../../fields/schema';
import { EffectError } from '../../../base/effect-error';
import { at, type Raw, textAt, toReference } from '../format/raw';
import { unityLimits } from '../limits';

/** A list that grows repeats its last item, as in Unity. */
function resize(list: unknown[], length: number, path: string): void {
  if (!Number.isInteger(length) || length < 0 || length > unityLimits.listLength) {
    throw new EffectError(`the override of ${path} asks for ${length} items; the limit is ${unityLimits.listLength}.`);
  }
  while (list.length < length) list.push(structuredClone(list.at(-1) ?? {}));
  list.length = length;
}

/** Whether the field that a row names is there already. Of a list's item, the list counts. */
export const isOverridable = (data: Raw, row: unknown): boolean =>
  at(data, textAt(row, 'propertyPath').split('.Array.')[0]) !== undefined;

/** Applies one row of `m_Modifications`, whose path is such as `m_Bursts.Array.data[0].time` or `m_Bursts.Array.size`. */
export function applyOverride(data: Raw, row: unknown): void {
  const path = textAt(row, 'propertyPath');
  const names = path
    .replace(/\.Array\.data\[(\d+)\]/g, '.$1')
    .replace(/\.Array\.size$/, '.#')
    .split('.');
  if (names.includes('__proto__')) return;
  const text = textAt(row, 'value');
  const reference = at(row, 'objectReference');
  const value = toReference(reference) || (text === '' && path !== 'm_Name') ? reference : text;

  let owner: unknown = data;
  names.forEach((name, i) => {
    const isLast = i === names.length - 1;
    if (Array.isArray(owner)) {
      if (name === '#') return resize(owner, Number(text), path);
      // Unity keeps the overrides of items that are gone, and ignores them.
      if (!(Number(name) < owner.length)) return void (owner = {});
    }
    const members = owner as Raw;
    if (isLast) return void (members[name] = value);
    const isList = /^(#|\d+)$/.test(names[i + 1]);
    const old = Object.hasOwn(members, name) ? members[name] : undefined;
    // A plain number of an older version has since become a group, such as `radius.value`.
    const fresh = isList ? [] : typeof old === 'string' ? { value: old, scalar: old } : {};
    owner = members[name] = (isList ? Array.isArray(old) : isRecord(old)) ? old : fresh;
  });
}
