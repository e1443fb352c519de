#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { EffectError } from '../../modules/base/effect-error';
import { description, version } from '../../package.json';
import { registerCommands } from './commands';
import { fileError } from '../workspace/files/file-error';
import { startEditor } from './launch/start-editor';
import { watchOutput } from './output';

const badInputExitCode = 2;

const program = new Command('kunai')
  .description(description)
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .argument('[file]', 'a .vfx effect, or a folder of them, to open in the editor')
  .option('--browser', 'run the editor in a browser instead of its own window')
  .option('--no-open', "only print the editor's address when it runs in a browser")
  .action(startEditor);
registerCommands(program);

/** Reports bad input and gives the exit code. Anything else is a fault in Kunai, and keeps its stack trace. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : badInputExitCode;
  const { path, syscall } = error as NodeJS.ErrnoException;
  if (error instanceof EffectError) console.error(error.message);
  else if (path && syscall && !syscall.startsWith('spawn')) console.error(fileError(path, 'opened', error).message);
  else throw error;
  return badInputExitCode;
}

watchOutput(badInputExitCode);
try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
