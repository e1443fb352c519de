import { get } from 'node:http';
import { afterAll, expect, it } from 'vitest';
import { serveSite } from '../../../main/server/static-site';
import { folderWith } from '../../support/effect-files';

const at = folderWith({ 'pages/index.html': 'page', 'pages-private/note.txt': 'private' });
const site = await serveSite({
  folder: at('pages'),
  maxBodyBytes: 10,
  routes: {
    echo: ({ body }) => body,
    name: ({ query }) => ({ name: query.get('name') }),
    fail: () => Promise.reject(new Error('Plain words.')),
  },
});
afterAll(() => site.close());

const statusOf = (url: string, headers = {}) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));

it('serves pages on loopback with a policy that allows no eval and nothing remote', async () => {
  expect(site.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  const response = await fetch(site.url);
  expect(await response.text()).toBe('page');
  const policy = response.headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
  expect(policy).not.toMatch(/http|\*/);
});

it('answers routes with bytes, JSON or a message', async () => {
  expect(await (await fetch(`${site.url}echo`, { method: 'POST', body: 'abc' })).text()).toBe('abc');
  expect(await (await fetch(`${site.url}name?name=a`)).json()).toEqual({ name: 'a' });
  const failure = await fetch(`${site.url}fail`);
  expect([failure.status, await failure.text()]).toEqual([400, 'Plain words.']);
});

it('refuses a body past its limit', async () => {
  const response = await fetch(`${site.url}echo`, { method: 'POST', body: 'x'.repeat(11) });
  expect(await response.text()).toBe('The request is too large.');
});

it('refuses a request without the secret, for another host or from another origin', async () => {
  expect(await statusOf(site.url, { origin: site.origin })).toBe(200);
  expect(await statusOf(`${site.origin}/index.html`)).toBe(403);
  expect(await statusOf(`${site.origin}/${'a'.repeat(32)}/index.html`)).toBe(403);
  expect(await statusOf(site.url, { host: 'rebound.invalid' })).toBe(403);
  expect(await statusOf(site.url, { origin: 'http://other.invalid' })).toBe(403);
  expect(await statusOf(site.url, { origin: 'null' })).toBe(403);
});

it.each(['..%2Fpages-private%2Fnote.txt', '%', 'constructor', 'absent.js'])('finds nothing at %s', async (path) => {
  expect(await statusOf(site.url + path)).toBe(404);
});
