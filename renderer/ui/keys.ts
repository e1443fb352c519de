/** Such as `Ctrl+Alt+d` or `ArrowUp`. Cmd counts as Ctrl, letters are small whatever Caps Lock says, and Shift is left out. */
export function chordOf({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  // With Option on a Mac, or in another alphabet, a letter's key gives some other character.
  const letter = /^[^ -~]$/.test(key) ? /^Key(.)$/.exec(code)?.[1] : undefined;
  const name = key.length === 1 ? (letter ?? key).toLowerCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${name}`;
}

/** Runs the action of the pressed chord, if it has one, and keeps the key from doing anything else. */
export function takeKey(event: KeyboardEvent, actions: Readonly<Record<string, (() => unknown) | undefined>>): boolean {
  const action = event.defaultPrevented ? undefined : actions[chordOf(event)];
  if (!action) return false;
  event.preventDefault();
  action();
  return true;
}

/** Of a drag or an arrow key: Shift is ten times as fast, and Alt a tenth. */
export function paceOf({ shiftKey, altKey }: KeyboardEvent | MouseEvent): number {
  return shiftKey ? 10 : altKey ? 0.1 : 1;
}

/** Takes an arrow key, and gives the steps that it asks for to the right and upwards. */
export function takeArrow(event: KeyboardEvent): { x: number; y: number } | undefined {
  const arrows: Record<string, number[] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
  };
  const [x, y] = arrows[event.key]?.map((sign) => sign * paceOf(event)) ?? [];
  if (x === undefined) return undefined;
  event.preventDefault();
  return { x, y };
}
