import { spawnSync } from 'node:child_process';
import { findOnPath } from '../../main/server/browsers';

/** Installs Debian packages if that needs no password. Otherwise throws, giving the one command that does. */
export function installSystemPackages(packages: string[]): void {
  const names = packages.join(' ');
  if (!findOnPath('apt-get')) throw new Error(`The tests need ${names}. Install that, then run them again.`);
  const script = `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${names}`;
  const [command, ...args] = [...(process.getuid?.() === 0 ? [] : ['sudo', '-n']), 'sh', '-c', script];
  console.log(`Installing ${names} for the tests…`);
  if (spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] }).status !== 0) {
    throw new Error(`The tests need ${names}. Run:\n\n  sudo sh -c 'apt-get update && apt-get install -y ${names}'\n`);
  }
}
