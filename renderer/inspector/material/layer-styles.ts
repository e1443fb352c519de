import { css } from 'lit';

export const layerStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
  }
  .heading {
    margin-top: 5px;
    color: var(--label);
  }
  kunai-share-slider {
    flex: 0 0 90px;
  }
  p {
    margin: 0;
  }
  section {
    border-radius: var(--radius);
    background: var(--raised);
  }
  header {
    display: flex;
    align-items: center;
    padding-right: 2px;
  }
  .title,
  .title:hover {
    flex: 1;
    gap: 9px;
    min-width: 0;
    height: 46px;
    padding: 3px 6px 3px 3px;
    background: none;
    text-align: left;
  }
  header:hover {
    border-radius: var(--radius);
    background: var(--hover);
  }
  /* The sprite cannot be removed, and its arrow lines up with the others. */
  .title:last-child {
    margin-right: var(--control-height);
  }
  canvas {
    flex: none;
    width: 40px;
    height: 40px;
    border-radius: 3px;
    background: repeating-conic-gradient(#17191d 0 25%, #24272d 0 50%) 0 0 / 10px 10px;
  }
  .words {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    line-height: 16px;
  }
  b {
    font-weight: 600;
  }
  .off :is(canvas, b) {
    opacity: 0.45;
  }
  .title .icon {
    width: 12px;
    color: var(--faint);
  }
  [aria-expanded='true'] .icon {
    rotate: 90deg;
  }
  .body {
    --label-width: calc(var(--inspector-label-width) - 12px);
    padding: 4px 0 6px 12px;
  }
  .palettes {
    display: flex;
    align-items: center;
    gap: 3px;
    margin: 3px var(--mode-gutter) 0 0;
    color: var(--label);
  }
  .palettes span {
    width: calc(var(--label-width) - 3px);
  }
  .palettes button {
    flex: 1;
    min-width: 0;
    padding: 0;
  }
  .spare {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
    margin-bottom: 6px;
  }
  .spare button {
    gap: 2px;
    padding: 0 7px 0 4px;
    color: var(--label);
  }
  .spare .icon {
    width: 11px;
  }
`;
