/**
 * Fires `start` and `end` around every drag, so that the document can make it one step of undo. If Escape takes the
 * drag back, `cancel` comes before `end`.
 */
export const drags = new EventTarget();

/** A release without moving, a release after moving, or an end that the user did not choose the place of. */
export type DragEnd = 'clicked' | 'dropped' | 'interrupted';

export interface DragOptions {
  /** Follows the pointer from the press itself, as a slider does. Otherwise a click is not a drag. */
  fromPress?: boolean;
  /** Otherwise only the main button drags. */
  anyButton?: boolean;
  /** Takes the pointer in place of the pressed element, where that may be drawn afresh. The drag ends if it goes. */
  holder?: Element;
  /** Called once for every press, even one that starts no drag. */
  end?(how: DragEnd): void;
}

const clickSlack = 3;
/** The bit of `buttons` for each `button`. */
const buttonBits = [1, 4, 2, 8, 16, 32];

let interrupt: (() => void) | undefined;

export function isDragging(): boolean {
  return interrupt !== undefined;
}

/** Ends the drag in progress where it is. */
export function endDrag(): void {
  interrupt?.();
}

/** Ends the drag in progress, and takes back its edits. */
export function cancelDrag(): void {
  drags.dispatchEvent(new Event('cancel'));
  endDrag();
}

/** Follows the pointer from a press until its release. `dx` and `dy` are pixels since the last call. */
export function drag(
  press: PointerEvent,
  move: (event: PointerEvent, dx: number, dy: number) => void,
  { fromPress = false, anyButton = false, holder = press.currentTarget as Element, end }: DragOptions = {},
): void {
  // Committing typed text may have taken away the control that was under the pointer.
  const isGone = !(press.currentTarget as Element).isConnected;
  if (isGone || isDragging() || (press.button !== 0 && !anyButton)) return end?.('interrupted');
  const listening = new AbortController();
  let last = press;
  let moved = false;

  const finish = (how: DragEnd): void => {
    listening.abort();
    interrupt = undefined;
    if (moved) drags.dispatchEvent(new Event('end'));
    end?.(how);
  };
  const follow = (event: PointerEvent): void => {
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!moved && !fromPress && Math.hypot(dx, dy) < clickSlack) return;
    if (!moved) drags.dispatchEvent(new Event('start'));
    moved = true;
    last = event;
    move(event, dx, dy);
  };
  const options = { signal: listening.signal };
  const on = (type: keyof WindowEventMap, handle: (event: PointerEvent) => void): void =>
    window.addEventListener(
      type,
      (event) => (event as PointerEvent).pointerId === press.pointerId && handle(event as PointerEvent),
      options,
    );

  interrupt = () => finish('interrupted');
  holder.setPointerCapture(press.pointerId);
  // While another button is down, the release of this one comes as a move.
  on('pointermove', (event) =>
    holder.isConnected && event.buttons & buttonBits[press.button] ? follow(event) : endDrag(),
  );
  on('pointerup', () => finish(moved ? 'dropped' : 'clicked'));
  on('pointercancel', endDrag);
  on('lostpointercapture', endDrag);
  window.addEventListener('blur', endDrag, options);
  if (fromPress) follow(press);
}

/** Where the pointer is across and down an element, from 0 to 1 inside it. */
export function shareOf(element: Element, { clientX, clientY }: MouseEvent): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}
