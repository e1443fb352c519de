import { css } from 'lit';

export const systemTreeStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  [role='tree'] {
    flex: 1;
  }
  .unseen > :not(.switches) {
    opacity: 0.45;
  }
  [data-drop='into'] {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  [data-drop='before']::after,
  [data-drop='after']::after {
    content: '';
    position: absolute;
    inset: -1px 0 auto min(calc(7px + var(--drop-depth) * 14px), 45%);
    z-index: 1;
    height: 2px;
    border-radius: 1px;
    background: var(--accent);
  }
  [data-drop='after']::after {
    top: calc(100% - 1px);
  }
  .switches {
    display: none;
    flex: none;
  }
  [role='treeitem']:is(:hover, [aria-current='true']) .switches,
  .switches.used {
    display: flex;
  }
  .switches button.quiet {
    min-width: 17px;
    height: 17px;
    color: var(--faint);
    font-size: 10px;
    font-weight: 600;
  }
  .switches button.quiet[aria-pressed='true'] {
    background: var(--label);
    color: var(--well);
  }
  .switches button.solo[aria-pressed='true'] {
    background: var(--accent);
  }
  .mark {
    flex: none;
    color: var(--second-curve);
  }
  .backend {
    flex: none;
    font-size: 9px;
    font-weight: 600;
    letter-spacing: 0.05em;
  }
  .cpu {
    color: var(--cpu);
  }
  .gpu {
    color: var(--gpu);
  }
`;
