import { css } from 'lit';

/** A button of the top bar, and the list that drops from it. */
export const menuStyles = css`
  :host {
    flex: none;
  }
  button.quiet {
    padding: 0 8px;
  }
  [popover] {
    inset: auto;
    min-width: 220px;
    max-width: 520px;
    margin: 4px 0;
    padding: 4px;
    border: 1px solid var(--line);
    border-radius: 6px;
    background: var(--raised);
    box-shadow: var(--shadow);
    position-area: bottom span-right;
  }
  [popover] button {
    display: flex;
    justify-content: start;
    gap: 12px;
    width: 100%;
  }
  .name {
    flex: none;
    max-width: 100%;
    color: var(--text);
  }
`;
