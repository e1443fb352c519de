/** What each kind of measurement depends on. When an entry changes, the measurement is out of date. */
import type { Editor } from '../../shell/editor';

export type Compared = Pick<Editor, 'document' | 'assetFiles' | 'preview' | 'messages'>;
export type Conditions = Record<'session' | 'sweep' | 'verdict' | 'graphs' | 'pausedGraphs', readonly unknown[]>;

export function conditionsOf({ document, assetFiles, preview }: Compared): Conditions {
  const { played, transport, camera } = preview;
  const session = [document.generation, preview.comparing];
  // A sweep plays the document by itself, at loads of its own.
  const sweep = [...session, document.expanded, assetFiles.version, preview.scene];
  const playing = [...sweep, played.effect, played.instanceCount, played.detailDistance, preview.path.values];
  const drawing = [preview.view.values, [...preview.visibility.hidden].join(), camera.size.width, camera.size.height];
  return {
    session,
    sweep,
    verdict: [...playing, transport.jumps, transport.playing],
    graphs: [...playing, ...drawing],
    // While playing, the next frame brings figures for these.
    pausedGraphs: [transport.jumps, preview.lens.viewProjection.asArray().join()],
  };
}

export function differ(before: readonly unknown[], now: readonly unknown[]): boolean {
  return now.some((entry, i) => entry !== before[i]);
}
