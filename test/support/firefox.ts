/** Firefox as the browser of the picture harness. It compiles WGSL with naga, and GLSL as a phone does. */
import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { findOnPath, hasDisplay } from '../../main/server/browsers';
import type { HiddenBrowser } from '../../main/server/capture/hidden-browser';
import { temporaryFolder } from './environment';

const firefox = [process.env.FIREFOX_PATH, findOnPath('firefox')].find((path) => path && existsSync(path));

/** The preferences for GLES are those of X11. */
export const hasFirefox = firefox !== undefined && process.platform === 'linux' && hasDisplay();

const graphics = {
  'gfx.x11-egl.force-enabled': true,
  'gfx.egl.prefer-gles.enabled': true,
  'webgl.force-enabled': true,
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'devtools.console.stdout.content': true,
};

const offline = {
  // No name is looked up, whatever the rest leaves on.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.update.disabledForTesting': true,
  'app.update.auto': false,
  'app.normandy.enabled': false,
  'extensions.update.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.blocklist.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.server': '',
  'telemetry.fog.test.localhost_port': -1,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.blockedURIs.enabled': false,
  'browser.safebrowsing.update.enabled': false,
  'browser.region.network.url': '',
  'browser.search.update': false,
  'browser.topsites.contile.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.newtab.preload': false,
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'browser.shell.checkDefaultBrowser': false,
  'dom.push.connection.enabled': false,
};

/** Goes on to the capture page only if `mediump` integers have 16 bits, without which the test would prove less. */
const startPage = (url: string) => `<script>
  const gl = document.createElement('canvas').getContext('webgl2');
  const bits = gl && gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.MEDIUM_INT).rangeMin + 1;
  if (bits === 16) location.replace(${JSON.stringify(url)});
  else console.error('Start: ' + (gl ? 'mediump integers have ' + bits + ' bits, so it is not on GLES' : 'no WebGL2'));
</script>`;

const complaint = /^console\.(error|warn): "(BJS|Encountered|Start)/;
/** Babylon makes a pipeline for video as it starts, which Firefox cannot. A failed module is also reported by its name. */
const harmless = /Video|Shader module creation failed/;

/** It ends at the first error or warning in its console, which is where Babylon puts a shader that does not compile. */
export async function openFirefox(url: string): Promise<HiddenBrowser> {
  const profile = temporaryFolder();
  const lines = Object.entries({ ...graphics, ...offline }).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  writeFileSync(join(profile, 'start.html'), startPage(url));
  const child = spawn(
    firefox!,
    ['--no-remote', '--profile', profile, pathToFileURL(join(profile, 'start.html')).href],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
      // The command may be a script around the program, so the whole group is stopped.
      detached: true,
      env: {
        ...process.env,
        HOME: profile,
        // Firefox then honours the settings server above, and stops rather than connect beyond this machine.
        MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1',
        MOZ_CRASHREPORTER_DISABLE: '1',
      },
    },
  );
  let isRunning = true;
  const stop = () => void (isRunning && process.kill(-child.pid!, 'SIGKILL'));
  const said: string[] = [];
  createInterface(child.stdout).on('line', (line) => {
    if (said.length === 0 && (!complaint.test(line) || harmless.test(line))) return;
    // The compiler's message comes in the lines that follow.
    if (said.push(line.slice(0, 500)) === 1) setTimeout(stop, 500);
  });
  const ended = new Promise<string>((resolve) =>
    child.once('exit', (code, signal) => {
      isRunning = false;
      resolve(said.join('\n') || (signal ?? `exit code ${code}`));
    }),
  );
  async function close() {
    stop();
    await ended;
    // WebGPU still gives a picture after an error, so one in the last case would pass unseen.
    if (said.length > 0) throw new Error(said.join('\n'));
  }
  return { ended, close };
}
