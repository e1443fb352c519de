import type { Reporter, TestModule } from 'vitest/node';

/** Such a test says in its name which systems it is for. */
const isForAnotherSystem = (name: string): boolean =>
  (name.includes('(POSIX)') && process.platform === 'win32') ||
  (name.includes('(Linux)') && process.platform !== 'linux');

/** Fails the run if any test was skipped, so that CI cannot pass by lacking Electron or the sample files. */
export default class NoSkipsReporter implements Reporter {
  onTestRunEnd(testModules: readonly TestModule[]): void {
    const skipped = testModules
      .flatMap((testModule) => [...testModule.children.allTests('skipped')])
      .filter(({ fullName }) => !isForAnotherSystem(fullName));
    if (skipped.length === 0) return;
    console.error(`No test may be skipped in CI:\n${skipped.map(({ fullName }) => `  ${fullName}`).join('\n')}`);
    process.exitCode = 1;
  }
}
