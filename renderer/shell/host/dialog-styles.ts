import { css } from 'lit';

/** Shared by the page's dialogs and the file chooser, which as a separate document cannot see the editor's theme. */
export const dialogStyles = css`
  :host {
    --surface: #222329;
    --well: #17181c;
    --line: #3a3c45;
    --accent: #f0a03c;
    color-scheme: dark;
    color: #d9dae0;
    font:
      13px/1.4 system-ui,
      sans-serif;
  }
  h2 {
    margin: 0;
    font-size: 14px;
    overflow-wrap: anywhere;
  }
  p {
    margin: 0;
  }
  form {
    display: flex;
    flex-direction: column;
    gap: 10px;
    box-sizing: border-box;
    padding: 16px;
    background: var(--surface);
  }
  footer {
    display: flex;
    justify-content: end;
    gap: 8px;
  }
  input,
  footer button {
    padding: 5px 12px;
    border: 1px solid var(--line);
    border-radius: 4px;
    background: var(--well);
    color: inherit;
    font: inherit;
  }
  footer button.primary {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--well);
  }
  :focus-visible {
    outline: 1px solid var(--accent);
    outline-offset: 1px;
  }
`;
