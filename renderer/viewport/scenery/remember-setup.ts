import { dequal } from 'dequal';
import { emptySetup, type PreviewSetup, serializeSetup } from '../../../modules/protocol/preview-setup';
import { messageOf } from '../../document/messages';
import type { Tab } from '../../document/tabs';
import type { Editor } from '../../shell/editor';

const setupFailed = 'preview setup';

/** Gives each tab its own preview setup, and keeps that of a saved effect in its file as it changes. */
export function rememberSetups({ host, document, assetFiles, files: { tabs }, messages, preview }: Editor): void {
  const setups = new WeakMap<Tab, PreviewSetup>();
  /** Their latest change is not on disk, so what is there must not take its place. */
  const unwritten = new WeakSet<Tab>();
  let seen: { tab: Tab; generation: number; source?: string } | undefined;
  /** Reads and writes take turns, so that a read never misses a change that came before it. */
  let lastTurn: Promise<unknown> = Promise.resolve();

  const inTurn = (work: () => Promise<unknown>): void => {
    const dismiss = (): void => messages.withdraw(setupFailed);
    lastTurn = lastTurn
      .then(work)
      .then(dismiss, (error) =>
        messages.offer(setupFailed, { text: messageOf(error), isWarning: true, choices: {}, dismiss }),
      );
  };

  const show = (tab: Tab, setup: PreviewSetup): void => {
    setups.set(tab, setup);
    if (tab === tabs.active && setup !== preview.setup.values) preview.setup.replace(setup);
  };

  const write = (tab: Tab, effectPath: string): void => {
    const setup = setups.get(tab)!;
    // A drag makes many changes, and only the latest is worth writing.
    unwritten.add(tab);
    inTurn(async () => {
      if (setups.get(tab) !== setup) return;
      await host.saveSetup({ effectPath, setup: serializeSetup(setup) });
      if (setups.get(tab) === setup) unwritten.delete(tab);
    });
  };

  const read = (tab: Tab, effectPath: string): void => {
    const before = setups.get(tab);
    if (unwritten.has(tab)) return;
    inTurn(async () => {
      const setup = await host.readSetup(effectPath);
      if (setups.get(tab) !== before || dequal(setup, before)) return;
      show(tab, setup);
      if (tab === tabs.active) preview.camera.frameEffect();
    });
  };

  const follow = (): void => {
    const tab = tabs.active;
    const [before, now] = [seen, { tab, generation: document.generation, source: document.path ?? tab.preset }];
    const isSameEffect = before?.tab === tab && before.generation === now.generation;
    if (isSameEffect && before.source === now.source) return;
    seen = now;
    show(tab, setups.get(tab) ?? emptySetup);
    if (isSameEffect && document.path && !dequal(setups.get(tab), emptySetup)) write(tab, document.path);
    else if (now.source) read(tab, now.source);
  };

  for (const store of [document, tabs]) store.subscribe(follow);
  // A file that it names may have been renamed, and the setup mended on disk.
  assetFiles.subscribe(() => seen?.tab === tabs.active && document.path && read(tabs.active, document.path));
  preview.setup.subscribe(() => {
    if (preview.setup.values === setups.get(tabs.active)) return;
    setups.set(tabs.active, preview.setup.values);
    if (document.path) write(tabs.active, document.path);
    else unwritten.add(tabs.active);
  });
  follow();
}
