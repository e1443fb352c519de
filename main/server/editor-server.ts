import { WebSocketServer } from 'ws';
import { limits } from '../../modules/base/limits';
import { readBundle } from '../../modules/format/bundle/read-bundle';
import { checkedHandlers } from '../../modules/protocol/call';
import { chooserCalls } from '../../modules/protocol/chooser-api';
import { hostCalls } from '../../modules/protocol/host-api';
import { profileFolder } from '../workspace/profile/profile-folder';
import { Workspace } from '../workspace/workspace';
import { chooserHandlers } from './chooser';
import { serveSite, type Route, type RouteRequest, type Site } from './static-site';

const nameOf = ({ query }: RouteRequest): string => query.get('name') ?? '';

function routesOf(folder: string, handlers: ReturnType<typeof checkedHandlers>): Record<string, Route> {
  const routes = handlers.map(([name, answer]): [string, Route] => [
    `${folder}/${name}`,
    ({ body }) => answer(JSON.parse(body.toString()) ?? undefined),
  ]);
  return Object.fromEntries(routes);
}

/**
 * Serves the editor to a browser. The file chooser is a frame from a second origin, and only that origin can list
 * folders or allow a file. So, as with native dialogs, the editor's page gets no file that the user did not pick.
 */
export async function serveEditor(launchPath?: string, profile = profileFolder()): Promise<Site> {
  const workspace = new Workspace(launchPath, profile);
  const { claimed } = workspace.autosaves;
  const presence = new WebSocketServer({ noServer: true, maxPayload: 1 });
  const chooserSite: Site = await serveSite({
    framing: () => ({ parent: editorSite.origin }),
    maxBodyBytes: 2 ** 17,
    routes: routesOf('shell/host/chooser', checkedHandlers(chooserCalls, chooserHandlers(workspace.choices))),
  });
  const editorSite: Site = await serveSite({
    framing: () => ({ child: chooserSite.origin }),
    maxBodyBytes: limits.bundleBytes,
    routes: {
      'host/chooser-url': () => `${chooserSite.url}shell/host/chooser/index.html`,
      'host/keepDropped': (request) => workspace.keepDropped(nameOf(request), request.body),
      'host/readSentImport': (request) => workspace.imports.readSent(nameOf(request), request.body),
      'host/openBundle': (request) =>
        workspace.files.openBundle(readBundle(request.body, nameOf(request)), nameOf(request)),
      ...routesOf('host', checkedHandlers(hostCalls, workspace.calls)),
    },
    // Each tab holds a socket open, so that either side knows at once when the other has gone.
    upgrade(query, ...connection) {
      presence.handleUpgrade(...connection, (socket) => {
        const id = query.get('autosave') ?? '';
        claimed.add(id);
        socket.on('error', () => socket.terminate()).on('close', () => claimed.delete(id));
      });
    },
  });

  return {
    ...editorSite,
    async close() {
      for (const socket of presence.clients) socket.terminate();
      await Promise.all([editorSite.close(), chooserSite.close()]);
    },
  };
}
