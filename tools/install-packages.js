// Plain JavaScript with no dependencies: it runs in a fresh clone, before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const installedList = 'node_modules/.package-lock.json';
const isCurrent = existsSync(installedList) && statSync(installedList).mtimeMs >= statSync('package-lock.json').mtimeMs;

if (!isCurrent) {
  console.log('Installing packages…');
  execSync('npm install --include=dev --no-save --no-audit --no-fund --loglevel=error', { stdio: 'inherit' });
}
