import type { Reporter, TestModule } from 'vitest/node';

/** Fails the run if any test was skipped, so that CI cannot pass by lacking Electron or the sample files. */
export default class NoSkipsReporter implements Reporter {
  onTestRunEnd(testModules: readonly TestModule[]): void {
    const skipped = testModules.flatMap((testModule) => [...testModule.children.allTests('skipped')]);
    if (skipped.length === 0) return;
    console.error(`No test may be skipped in CI:\n${skipped.map(({ fullName }) => `  ${fullName}`).join('\n')}`);
    process.exitCode = 1;
  }
}
