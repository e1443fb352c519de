import { css } from 'lit';

export const overlayStyles = css`
  :host,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  svg {
    color: var(--text);
    fill: none;
    stroke-linejoin: round;
  }
  svg.holding {
    cursor: grabbing;
  }
  path {
    stroke: currentColor;
  }
  .shape {
    color: var(--gizmo-shape);
  }
  .collider {
    color: var(--gizmo-collider);
  }
  .trigger {
    color: var(--gizmo-trigger);
  }
  .field {
    color: var(--gizmo-field);
  }
  .point {
    color: var(--gizmo-point);
  }
  .axis-0 {
    color: var(--axis-x);
  }
  .axis-1 {
    color: var(--axis-y);
  }
  .axis-2 {
    color: var(--axis-z);
  }
  .outline {
    opacity: 0.5;
  }
  .outline.sized {
    opacity: 0.85;
  }
  .faint {
    opacity: 0.45;
  }
  .handle {
    cursor: pointer;
    pointer-events: visiblePainted;
    stroke-width: 2;
  }
  .aiming .handle {
    pointer-events: none;
  }
  .handle:hover,
  .handle.held {
    color: var(--accent);
  }
  .reach {
    stroke: transparent;
    stroke-width: 12;
  }
  .dot .reach {
    stroke-width: 6;
  }
  .shade {
    stroke: var(--seam);
    stroke-opacity: 0.45;
    stroke-width: 4;
  }
  .square path {
    fill: currentColor;
    fill-opacity: 0.25;
    stroke-width: 1;
  }
  .tip {
    fill: currentColor;
    stroke: var(--seam);
    stroke-width: 1;
  }
  text {
    fill: var(--text);
    stroke: var(--seam);
    stroke-width: 3;
    paint-order: stroke;
    font-size: 11px;
  }
`;
