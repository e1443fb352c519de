import { dirname, resolve } from 'node:path';
import { limits } from '../../modules/base/limits';
import { readBundle } from '../../modules/format/bundle/read-bundle';
import { checkedHandlers } from '../../modules/protocol/call';
import { chooseRequest } from '../../modules/protocol/chooser-api';
import { hostCalls } from '../../modules/protocol/host-api';
import { profileFolder } from '../workspace/profile/profile-folder';
import { Workspace } from '../workspace/workspace';
import { Chooser } from './chooser';
import { serveSite, type Route, type RouteRequest, type Site } from './static-site';

const json = ({ body }: RouteRequest): unknown => JSON.parse(body.toString());
const nameOf = ({ query }: RouteRequest): string => query.get('name') ?? '';

/**
 * Serves the editor to a browser. The file chooser is a frame from a second origin, and only that origin can list
 * folders or allow a file. So, as with native dialogs, the editor's page gets no file that the user did not pick.
 */
export async function serveEditor(launchPath?: string, profile = profileFolder()): Promise<Site> {
  const workspace = new Workspace(launchPath, profile);
  const chooser = new Chooser(workspace, launchPath ? dirname(resolve(launchPath)) : process.cwd());
  const callRoutes = checkedHandlers(hostCalls, workspace.calls).map(([name, answer]): [string, Route] => [
    `host/${name}`,
    (request) => answer(json(request) ?? undefined),
  ]);

  const chooserSite: Site = await serveSite({
    framing: () => ({ parent: editorSite.origin }),
    maxBodyBytes: 2 ** 17,
    routes: { 'shell/host/chooser/choose': (request) => chooser.choose(chooseRequest.parse(json(request))) },
  });
  const editorSite: Site = await serveSite({
    framing: () => ({ child: chooserSite.origin }),
    maxBodyBytes: limits.bundleBytes,
    routes: {
      'host/chooser-url': () => `${chooserSite.url}shell/host/chooser/index.html`,
      'host/keepDropped': (request) => workspace.keepDropped(nameOf(request), request.body),
      'host/openBundle': (request) =>
        workspace.files.openBundle(readBundle(request.body, nameOf(request)), nameOf(request)),
      ...Object.fromEntries(callRoutes),
    },
  });

  return {
    ...editorSite,
    async close() {
      await Promise.all([editorSite.close(), chooserSite.close()]);
    },
  };
}
