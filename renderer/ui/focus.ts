/** Focuses the first control that Tab would reach in an element, shadow roots included. False if it has none. */
export function focusFirstIn(element: Element): boolean {
  if (element instanceof HTMLElement && element.tabIndex >= 0) {
    element.focus({ focusVisible: true } as FocusOptions);
    if (element.matches(':focus')) return true;
  }
  return [...(element.shadowRoot?.children ?? []), ...element.children].some(focusFirstIn);
}
