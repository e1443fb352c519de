import { css } from 'lit';

/** A row of buttons of which one is pressed. */
export const segmentStyles = css`
  [role='group'] {
    gap: 2px;
    padding: 2px;
    border-radius: 5px;
    background: var(--well);
  }
  [role='group'] button {
    padding: 0 8px;
  }
  button[aria-pressed='true'] {
    background: var(--hover);
    color: var(--text);
  }
`;
