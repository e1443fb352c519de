import { css } from 'lit';

/** For the Scene and Camera menus: sections of rows that line up with the inspector's. */
export const menuStyles = css`
  :host {
    --label-width: 84px;
    display: grid;
    grid-template-columns: 280px;
    gap: 10px;
    max-height: calc(100vh - 140px);
    overflow-y: auto;
  }
  section {
    display: grid;
    gap: 3px;
  }
  section + section {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
  h2 {
    margin-bottom: 2px;
  }
  .field {
    display: grid;
    grid-template-columns: var(--label-width) minmax(0, 1fr);
    align-items: center;
  }
  .field > span {
    color: var(--label);
  }
  [role='alert'] {
    margin: 0;
    color: var(--warning);
    font-size: 11px;
    overflow-wrap: anywhere;
    user-select: text;
  }
`;
