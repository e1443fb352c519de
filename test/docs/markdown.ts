/** The project's Markdown, as its readers see it. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked, type Token } from 'marked';
import { projectFolder } from '../support/environment';

const pagesIn = (folder: string): string[] =>
  readdirSync(join(projectFolder, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => (folder ? `${folder}/${name}` : name));

export const allPages = ['', 'docs', 'docs/reference'].flatMap(pagesIn);

/** What users read. The other pages quote Kunai's own source. */
export const manualPages = ['README.md', ...pagesIn('docs').filter((page) => page !== 'docs/architecture.md')];

export function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(projectFolder, page), 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

export const blocksOf = (page: string, language: string): string[] =>
  tokensOf(page).flatMap((token) => (token.type === 'code' && token.lang === language ? [token.text] : []));
