import type { Command } from 'commander';
import { checkCommand } from './check';
import { compareCommand } from './compare';
import { exportCommand } from './export';
import { importCommand } from './import';
import { recordCommand } from './record';
import { renderCommand } from './render';
import { simulateCommand } from './simulate';

export function registerCommands(program: Command): void {
  for (const command of [
    simulateCommand,
    compareCommand,
    renderCommand,
    recordCommand,
    importCommand,
    exportCommand,
    checkCommand,
  ]) {
    program.addCommand(command.copyInheritedSettings(program));
  }
}
