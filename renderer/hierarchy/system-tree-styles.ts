import { css } from 'lit';

export const systemTreeStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  [role='tree'] {
    --inset: 17px;
    flex: 1;
  }
  /* With nothing to fold, no room is left for the arrows. */
  [role='tree'].flat {
    --inset: 7px;
  }
  [role='tree'].offered {
    border-radius: var(--radius);
    background: color-mix(in srgb, var(--accent) 5%, transparent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  header.row {
    gap: 0;
    padding-right: 4px;
  }
  header button.quiet {
    min-width: 19px;
  }
  button.quiet.fold {
    min-width: 16px;
    margin: 0 -6px 0 -16px;
    background: none;
    color: var(--faint);
  }
  button.quiet.fold:hover {
    color: var(--text);
  }
  .fold .icon {
    width: 12px;
  }
  [aria-expanded='true'] .fold .icon {
    rotate: 90deg;
  }
  [role='treeitem'].borrowed {
    color: var(--faint);
  }
  .borrowed > :is(.icon, .mark, .backend) {
    opacity: 0.6;
  }
  .mark.nested {
    color: var(--gizmo-field);
  }
  .mark.problem {
    color: var(--warning);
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
    inset: -1px 0 auto min(calc(var(--inset) + var(--drop-depth) * 14px), 45%);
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
