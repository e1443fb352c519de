import { dirname, resolve } from 'node:path';
import { limits } from '../../modules/limits';
import { FileAccess } from '../files/file-access';
import { parsePayload } from '../host-payloads';
import { Chooser, chooseRequest } from './chooser';
import { serveSite, type RouteRequest, type Site } from './static-site';

const json = ({ body }: RouteRequest): unknown => JSON.parse(body.toString());

/**
 * Serves the editor to a browser. The file chooser is a frame from a second origin, and only that origin can list
 * folders or allow a file. So, as with native dialogs, the editor's page gets no file that the user did not pick.
 */
export async function serveEditor(launchPath?: string): Promise<Site> {
  const files = new FileAccess(launchPath);
  const chooser = new Chooser(files, launchPath ? dirname(resolve(launchPath)) : process.cwd());

  const chooserSite: Site = await serveSite({
    framing: () => ({ parent: editorSite.origin }),
    maxBodyBytes: 2 ** 17,
    routes: { 'host/chooser/choose': (request) => chooser.choose(chooseRequest.parse(json(request))) },
  });
  const editorSite: Site = await serveSite({
    framing: () => ({ child: chooserSite.origin }),
    // Quoting a file's text as JSON can double it.
    maxBodyBytes: 3 * limits.fileBytes,
    routes: {
      'host/chooser-url': () => `${chooserSite.url}host/chooser/index.html`,
      'host/launch-file': () => files.launchFile(),
      'host/save': (request) => files.save(parsePayload('save', json(request))),
      'host/read-asset': (request) => files.readAsset(parsePayload('readAsset', json(request))),
    },
  });

  return {
    ...editorSite,
    async close() {
      await Promise.all([editorSite.close(), chooserSite.close()]);
    },
  };
}
