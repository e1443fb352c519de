import { app, nativeTheme } from 'electron';
import { graphicsFlags } from '../platform/graphics-flags';
import { registerAppScheme, serveAppScheme } from './app-scheme';
import { openEditor, type Editor } from './editor';

// Run as `electron . FILE`, the first word that is not a flag is the app itself.
const words = process.argv.slice(1).filter((word) => !word.startsWith('-'));
let launchPath: string | undefined = words[process.defaultApp ? 1 : 0];
let editor: Editor | undefined;

for (const flag of graphicsFlags()) {
  const [name, value] = flag.slice('--'.length).split('=');
  app.commandLine.appendSwitch(name, value);
}
app.setName('Kunai');
registerAppScheme();

// macOS names files by this event, not on the command line.
app.on('open-file', (event, path) => {
  event.preventDefault();
  if (editor) void editor.open(path);
  else launchPath = path;
});
app.on('window-all-closed', () => app.quit());

void app.whenReady().then(() => {
  nativeTheme.themeSource = 'dark';
  serveAppScheme();
  editor = openEditor(launchPath);
  // Tells `kunai` that it need not fall back to a browser.
  process.send?.('started');
});
