import { spawn } from 'node:child_process';
import { hasDisplay, obtainElectron, rootFlags } from '../../server/browsers';
import { electronMainScript } from '../../workspace/built-files';

/** Runs the editor in Electron until it is closed, or says why it could not start. */
export async function runDesktopEditor(file?: string): Promise<{ exitCode: number } | { problem: string }> {
  if (!hasDisplay()) return { problem: 'there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)' };
  const electron = obtainElectron();
  if ('problem' in electron) return electron;

  const child = spawn(electron.path, [...rootFlags, electronMainScript, ...(file ? [file] : [])], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    // Terminals inside Electron-based code editors can set this, and it turns Electron into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  let started = false;
  child.once('message', () => (started = true));
  const passOnTermination = (): boolean => child.kill('SIGTERM');
  process.on('SIGTERM', passOnTermination);

  return new Promise<{ exitCode: number } | { problem: string }>((resolve) => {
    child.once('error', (error) => resolve({ problem: `Electron could not be started (${error.message})` }));
    child.once('exit', (code, signal) => {
      if (started || child.killed) resolve({ exitCode: code ?? 1 });
      else resolve({ problem: `Electron stopped before it opened a window (${signal ?? `exit code ${code}`})` });
    });
  }).finally(() => process.off('SIGTERM', passOnTermination));
}
