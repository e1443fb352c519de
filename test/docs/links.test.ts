import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Token } from 'marked';
import { expect, it } from 'vitest';
import { projectFolder } from '../support/environment';
import { allPages, tokensOf } from './markdown';

const textOf = (token: Token): string =>
  'tokens' in token && token.tokens ? token.tokens.map(textOf).join('') : token.raw;

/** As GitHub makes them. */
const anchorsOf = (page: string): string[] =>
  tokensOf(page)
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

function targetsOf(token: Token): string[] {
  if (token.type === 'link' || token.type === 'image') return [token.href];
  return token.type === 'html' ? Array.from(token.raw.matchAll(/(?:src|href)="([^"]*)"/g), (match) => match[1]) : [];
}

const links = allPages.flatMap((page) =>
  tokensOf(page)
    .flatMap(targetsOf)
    .filter((target) => !/^https?:/.test(target))
    .map((target) => {
      const [path, anchor] = target.split('#');
      return { page, target, anchor, file: path ? posix.join(posix.dirname(page), path) : page };
    }),
);

it('has a file for every link and picture, and a heading for every anchor', () => {
  const anchors = new Map(allPages.map((page) => [page, anchorsOf(page)]));
  const broken = links.filter(
    ({ file, anchor }) => !existsSync(join(projectFolder, file)) || (anchor && !anchors.get(file)?.includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([]);
});

it('lists every page in the index', () => {
  const listed = links.filter(({ page }) => page === 'docs/README.md').map(({ file }) => file);
  const pages = allPages.filter((page) => posix.dirname(page) === 'docs' && page !== 'docs/README.md');
  expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
});

it('keeps no picture that no page shows', () => {
  const pictures = readdirSync(join(projectFolder, 'docs/images'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.includes('.'))
    .map((name) => `docs/images/${name.replaceAll('\\', '/')}`);
  expect(pictures.filter((picture) => !links.some(({ file }) => file === picture))).toEqual([]);
});
