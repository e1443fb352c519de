import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const cli = resolve(process.env.KUNAI_DIST ?? 'dist', 'main/cli.js');
// npm runs scripts in the package's folder, but `npm start -- FILE` means a path from where it was typed.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(cli).href);
