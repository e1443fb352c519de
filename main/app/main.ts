import { app, nativeTheme } from 'electron';
import { graphicsFlags } from '../server/graphics-flags';
import { registerAppScheme, serveAppScheme } from './app-scheme';
import { openEditor, type Editor } from './editor';
import { launchPathOf } from './launch-path';

const isDefaultApp = process.defaultApp === true;
let launchPath = launchPathOf(process.argv, process.cwd(), isDefaultApp);
let editor: Editor | undefined;

function open(path: string | undefined): void {
  if (editor) void editor.open(path);
  else launchPath = path ?? launchPath;
}

/** Tells `kunai` that it need not fall back to a browser. */
function reportStarted(): Promise<unknown> {
  return new Promise((resolve) => (process.send ? process.send('started', resolve) : resolve(undefined)));
}

for (const flag of graphicsFlags()) {
  const [name, value] = flag.slice('--'.length).split('=');
  app.commandLine.appendSwitch(name, value);
}
// On Linux the menu bar takes its colours from GTK, which `nativeTheme` does not reach. This theme is built into GTK.
process.env.GTK_THEME ??= 'Adwaita:dark';
app.setName('Kunai');
registerAppScheme();

// macOS names files by this event, not on the command line.
app.on('open-file', (event, path) => {
  event.preventDefault();
  open(path);
});
// The path is not sent as the lock's data: in Electron 41, some data gets the first app killed.
app.on('second-instance', (_event, argv, folder) => open(launchPathOf(argv, folder, isDefaultApp)));
app.on('window-all-closed', () => void editor?.finish().finally(() => app.quit()));

if (app.requestSingleInstanceLock()) {
  void app.whenReady().then(() => {
    nativeTheme.themeSource = 'dark';
    serveAppScheme();
    editor = openEditor(launchPath);
    return reportStarted();
  });
} else void reportStarted().then(() => app.exit());
