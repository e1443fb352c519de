/** The focused element, after the shadow hosts around it. */
export function focusChain(): HTMLElement[] {
  const chain: HTMLElement[] = [];
  for (let at = document.activeElement; at; at = at.shadowRoot?.activeElement ?? null) chain.push(at as HTMLElement);
  return chain;
}

export function isTextBox(target: EventTarget | undefined): target is HTMLInputElement {
  return target instanceof HTMLInputElement && (target.type === 'text' || target.type === 'search');
}

export function focusedTextBox(): HTMLInputElement | undefined {
  return focusChain().find(isTextBox);
}

/** For `mousedown` on a button that acts on the work elsewhere, so that the keys stay with that work. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** Focuses the first control that Tab would reach in an element, shadow roots included. False if it has none. */
export function focusFirstIn(element: Element): boolean {
  if (element instanceof HTMLElement && element.tabIndex >= 0) {
    element.focus({ focusVisible: true } as FocusOptions);
    if (element.matches(':focus')) return true;
  }
  return [...(element.shadowRoot?.children ?? []), ...element.children].some(focusFirstIn);
}

/** Takes an arrow key, Home or End in a grid, and gives the index that it leads to. That may lie past either end. */
export function placeInGrid(cards: readonly HTMLElement[], event: KeyboardEvent): number | undefined {
  const from = cards.indexOf(event.target as HTMLElement);
  const distance = (index: number, side: 'offsetTop' | 'offsetLeft'): number => cards[index][side] - cards[from][side];
  // Rows may be short, where a grid has sections.
  const inNextRow = (way: number): number | undefined =>
    [...cards.keys()]
      .filter((index) => from >= 0 && way * distance(index, 'offsetTop') > 0)
      .sort(
        (a, b) =>
          way * (distance(a, 'offsetTop') - distance(b, 'offsetTop')) ||
          Math.abs(distance(a, 'offsetLeft')) - Math.abs(distance(b, 'offsetLeft')),
      )[0];
  const places: Record<string, number | undefined> = {
    ArrowLeft: from - 1,
    ArrowRight: from + 1,
    ArrowUp: inNextRow(-1) ?? -1,
    ArrowDown: inNextRow(1) ?? cards.length,
    Home: 0,
    End: cards.length - 1,
  };
  if (event.key in places) event.preventDefault();
  return places[event.key];
}
