/** An Electron main script that shows nothing: it loads the capture page, and ends when the command that ran it does. */
import { app, BrowserWindow } from 'electron';

app.dock?.hide();
process.on('disconnect', () => app.exit());

void app.whenReady().then(() => {
  const window = new BrowserWindow({
    show: false,
    webPreferences: { sandbox: true, offscreen: true, backgroundThrottling: false, spellcheck: false },
  });
  window.webContents.session.setSpellCheckerLanguages([]);
  window.webContents.on('render-process-gone', () => app.exit(1));
  return window.loadURL(process.env.KUNAI_PAGE!);
});
