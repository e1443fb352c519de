import { css } from 'lit';

/** For a dialog with rows beside a picture, over a footer that shows progress. */
export const exportDialogStyles = css`
  .body {
    --label-width: 84px;
    display: grid;
    align-items: start;
    gap: 20px;
    padding: 18px;
    overflow: auto;
  }
  .rows {
    display: grid;
    gap: 4px;
  }
  .rows[inert] {
    opacity: 0.45;
  }
  footer {
    --control-height: 26px;
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 12px 18px;
    border-top: 1px solid var(--seam);
  }
  footer button {
    padding: 0 14px;
  }
  footer button.primary {
    background: var(--accent);
    color: var(--well);
    font-weight: 600;
  }
  progress {
    height: 4px;
    margin-right: 12px;
    appearance: none;
  }
  progress::-webkit-progress-bar {
    background: var(--well);
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  [role='alert'] {
    color: var(--danger);
    overflow-wrap: anywhere;
  }
`;
