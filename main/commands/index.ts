import type { Command } from 'commander';
import { compareCommand } from './compare';
import { renderCommand } from './render';
import { simulateCommand } from './simulate';

export function registerCommands(program: Command): void {
  for (const command of [simulateCommand, compareCommand, renderCommand]) {
    program.addCommand(command.copyInheritedSettings(program));
  }
}
