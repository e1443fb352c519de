// Runs a TypeScript tool, with the arguments that follow its path.
import { resolve } from 'node:path';
import { runnerImport } from 'vite';

const [tool] = process.argv.splice(2, 1);
await runnerImport(resolve(tool));
