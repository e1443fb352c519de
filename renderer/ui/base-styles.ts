import { css } from 'lit';

/** The look of plain controls, for every shadow root. Colours and sizes come from `theme.css`. */
export const baseStyles = css`
  :host,
  * {
    box-sizing: border-box;
    min-width: 0;
    scrollbar-width: thin;
  }
  :focus-visible {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 5px;
    height: var(--control-height);
    padding: 0 8px;
    border: 0;
    border-radius: var(--radius);
    background: var(--hover);
    color: var(--text);
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }
  button:hover {
    background: var(--line);
  }
  button.quiet {
    min-width: var(--control-height);
    padding: 0;
    background: none;
    color: var(--label);
  }
  button.quiet:hover {
    background: var(--hover);
    color: var(--text);
  }
  button:disabled {
    opacity: 0.35;
    pointer-events: none;
  }
  input[type='checkbox'] {
    flex: none;
    width: 14px;
    height: 14px;
    margin: 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--well);
    appearance: none;
    cursor: pointer;
  }
  input[type='checkbox']:focus-visible {
    outline-offset: 1px;
  }
  input[type='checkbox']:checked::before {
    content: '';
    display: block;
    height: 100%;
    background: var(--accent);
    clip-path: polygon(10% 54%, 23% 41%, 40% 58%, 77% 17%, 91% 30%, 41% 85%);
  }
  input[type='checkbox']:indeterminate::before {
    content: '';
    display: block;
    height: 100%;
    background: var(--accent);
    clip-path: inset(42% 18%);
  }
  label.tick {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 120px;
    height: 22px;
    cursor: pointer;
  }
  .icon {
    flex: none;
    width: 14px;
    height: 14px;
  }
  .icon.solid {
    fill: currentColor;
    scale: 0.8;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  .grow {
    flex: 1;
  }
  .ellipsis {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .caption {
    margin: 0;
    color: var(--faint);
    font-size: 11px;
    font-weight: normal;
  }
  h2 {
    margin: 0;
    color: var(--label);
    font-size: 10.5px;
    font-weight: 600;
    letter-spacing: 0.07em;
    text-transform: uppercase;
  }
`;
