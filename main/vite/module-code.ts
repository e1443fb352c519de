import { serializeEffect } from '../../modules/format/write';
import type { ImportedEffect } from '../../modules/runtime/api';
import type { Gathered } from './gather';

/** Code for a value. Bundlers and pages search code as text for their own marks, such as `__VITE_ASSET__` and `</script`. */
export function literal(value: unknown): string {
  const json = JSON.stringify(value).replace(/[_<]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
  return `/* @__PURE__ */ JSON.parse(${JSON.stringify(json)})`;
}

export function importedOf({ effect, files }: Gathered, urls: readonly string[]): ImportedEffect {
  return { effect: JSON.parse(serializeEffect(effect)), paths: files.map(({ path }) => path), urls };
}

/** `urls` are expressions. */
export function moduleCode(gathered: Gathered, urls: readonly string[]): string {
  const { effect, paths } = importedOf(gathered, []);
  return `export default { effect: ${literal(effect)}, paths: ${literal(paths)}, urls: [${urls.join(', ')}] };`;
}
