import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst, transformWithOxc } from 'vite';
import { expect, it } from 'vitest';
import { shortPrivateNames } from '../../tools/build/short-private-names';
import { temporaryFolder } from '../support/environment';

const source = `
class Counter {
  readonly start = 1;
  private total = 0;
  private mark = 5;
  constructor(private readonly stride: number) {}
  add(other: Counter) {
    const { stride, start } = this;
    this.total += this.twice(stride) + start + other.mark;
    return { total: this.total, stride };
  }
  private twice(value: number) { return 2 * value; }
}`;

it('shortens the private members that a class reads only from `this`, and changes nothing else', async () => {
  const file = join(temporaryFolder(), 'counter.ts');
  writeFileSync(file, source);
  const { handler } = shortPrivateNames.transform as { handler(code: string, id: string): string };
  const code = handler.call({ parse: parseAst }, (await transformWithOxc(source, file)).code, file);
  const Counter = new Function(`${code}; return Counter`)();
  const counter = new Counter(3);
  expect(counter.add(counter)).toEqual({ total: 12, stride: 3 });
  expect(Object.keys(counter).filter((name) => name.length > 1)).toEqual(['start', 'mark']);
  expect(counter.twice).toBeUndefined();
});
