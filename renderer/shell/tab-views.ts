import { nestedFilesOf } from '../../modules/format/nesting';
import type { Tab } from '../document/tabs';
import type { Placement } from '../viewport/stage/stage';
import type { Editor } from './editor';

interface View {
  place?: Placement;
  pausedAt?: number;
}

/** A tab comes back with its camera, and paused where it was. With no tab open, the hidden preview rests. */
export function keepTabViews({ document, files: { tabs }, preview }: Editor): void {
  const { camera, transport } = preview;
  const views = new WeakMap<Tab, View>();
  let shown = tabs.active;
  let isResting = false;
  /** As of the last whole picture of the tab on show. */
  let latest: View | undefined;
  /** The preview frames an effect again once its nested files are read. */
  let awaited: { nesting: object; place: Placement } | undefined;

  const follow = (): void => {
    if (shown !== tabs.active) {
      if (latest) views.set(shown, { ...latest, place: camera.placement });
      [shown, latest] = [tabs.active, undefined];
      const { place = {}, pausedAt } = views.get(shown) ?? {};
      camera.place(place);
      if (pausedAt !== undefined) transport.seek(pausedAt);
      awaited = nestedFilesOf(document.effect).length > 0 ? { nesting: document.nesting, place } : undefined;
    }
    if (isResting === (tabs.all.length === 0)) return;
    isResting = !isResting;
    transport[isResting ? 'stop' : 'restart']();
  };

  const note = (): void => {
    if (shown !== tabs.active || transport.isJumping) return;
    (latest ??= {}).pausedAt = transport.playing ? undefined : transport.time;
  };

  tabs.subscribe(follow);
  for (const store of [preview, preview.frames]) store.subscribe(note);
  document.subscribe(() => {
    if (!awaited || awaited.nesting === document.nesting) return;
    camera.place(awaited.place);
    awaited = undefined;
  });
  follow();
}
