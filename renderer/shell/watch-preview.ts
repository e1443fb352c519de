import type { Editor } from './editor';

/** Counts it as slow work when the preview owes a frame and none comes, as in a long replay. Cancel stops it. */
export function watchPreview({ preview, messages }: Editor): void {
  let end: (() => void) | undefined;
  const finish = (): void => {
    end?.();
    end = undefined;
  };
  const update = (): void => {
    if (!preview.busy || preview.isCompiling || preview.problem) return finish();
    end ??= messages.slowWork.begin({
      get label() {
        return preview.transport.time >= 1 && !preview.transport.playing
          ? `Replaying to ${preview.transport.time.toFixed(2)} s`
          : 'Preparing the effect';
      },
      cancel() {
        finish();
        preview.transport.stop();
      },
    });
  };
  preview.subscribe(update);
  preview.frames.subscribe(() => {
    finish();
    update();
  });
  update();
}
