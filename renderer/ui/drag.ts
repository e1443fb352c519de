/** Fires `start` and `end` around every drag, so that the document can make it one step of undo. */
export const drags = new EventTarget();

export interface DragOptions {
  /** Follows the pointer from the press itself, as a slider does. Otherwise a click is not a drag. */
  fromPress?: boolean;
  end?(moved: boolean): void;
}

const clickSlack = 3;

/** Follows the pointer from a press until its release. `dx` and `dy` are pixels since the last call. */
export function drag(
  press: PointerEvent,
  move: (event: PointerEvent, dx: number, dy: number) => void,
  { fromPress = false, end }: DragOptions = {},
): void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let last = press;
  let moved = false;

  const follow = (event: PointerEvent): void => {
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!moved && !fromPress && Math.hypot(dx, dy) < clickSlack) return;
    if (!moved) {
      // Commits any text being typed, as an edit of its own.
      if (fromPress) (document.activeElement as HTMLElement | null)?.blur();
      drags.dispatchEvent(new Event('start'));
    }
    moved = true;
    last = event;
    move(event, dx, dy);
  };
  const release = (): void => {
    listening.abort();
    if (moved) drags.dispatchEvent(new Event('end'));
    end?.(moved);
  };

  (press.currentTarget as Element).setPointerCapture(press.pointerId);
  window.addEventListener('pointermove', follow, options);
  window.addEventListener('pointerup', release, options);
  window.addEventListener('pointercancel', release, options);
  if (fromPress) follow(press);
}

/** Where the pointer is across and down an element, from 0 to 1 inside it. */
export function shareOf(element: Element, { clientX, clientY }: MouseEvent): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}
