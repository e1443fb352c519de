import { css } from 'lit';

/** In pixels. The list needs each row's height before it is drawn. */
export const metrics = { heading: 26, label: 20, gap: 6, margin: 8, narrowestCard: 72 };

const shared = css`
  p {
    margin: 0;
    padding: 10px;
    color: var(--label);
    overflow-wrap: anywhere;
  }
  input {
    padding: 0 2px;
    border: 0;
    background: none;
    color: var(--text);
    font: inherit;
  }
`;

export const browserStyles = css`
  ${shared}
  :host {
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  header {
    flex: none;
    height: 28px;
    padding: 0 4px 0 10px;
    border-bottom: 1px solid var(--seam);
    box-sizing: content-box;
  }
  .filters {
    display: grid;
    gap: 6px;
    padding: 8px 8px 4px;
  }
  .search {
    height: 24px;
    padding: 0 7px;
    border-radius: var(--radius);
    background: var(--well);
    color: var(--faint);
  }
  .search:focus-within {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
  .search input {
    outline: 0;
  }
  .filters [role='group'] button {
    flex: auto;
    padding: 0 2px;
    font-size: 11px;
  }
  p[role='alert'] {
    color: var(--warning);
  }
  footer {
    flex: none;
    height: 30px;
    padding: 0 4px 0 10px;
    border-top: 1px solid var(--seam);
  }
`;

export const listStyles = css`
  ${shared}
  :host {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  [role='tree'] {
    flex: 1;
    overflow: hidden scroll;
    outline: 0;
    contain: strict;
    /* With an opaque background the list is scrolled as a layer, and not painted again. */
    background: var(--panel);
    will-change: scroll-position;
  }
  .rows {
    position: relative;
  }
  .line {
    position: absolute;
    inset: 0 0 auto;
    contain: strict;
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: ${metrics.gap}px;
    padding: 0 0 ${metrics.gap}px ${metrics.margin}px;
  }
  .line.target {
    background: var(--accent-wash);
  }
  .heading {
    grid-column: 1 / -1;
    margin: 2px 0 -4px -4px;
    padding: 0 4px 0 0;
    border-radius: var(--radius);
    font-weight: 550;
    cursor: pointer;
  }
  .heading:hover {
    background: var(--raised);
  }
  .heading[aria-selected='true'] {
    background: var(--hover);
  }
  .heading[aria-expanded='true'] .icon {
    rotate: 90deg;
  }
  .heading .parents {
    color: var(--faint);
    font-weight: normal;
  }
  .heading .caption {
    flex: none;
  }
  .card {
    display: grid;
    grid-template: minmax(0, 1fr) ${metrics.label}px / minmax(0, 1fr);
    overflow: hidden;
    border-radius: 5px;
    background: var(--raised);
    color: var(--label);
    cursor: pointer;
  }
  .card:hover,
  .card[aria-selected='true'] {
    background: var(--hover);
    color: var(--text);
  }
  .card[aria-selected='true'] {
    outline: 1px solid var(--faint);
    outline-offset: -1px;
  }
  [role='tree']:focus-within [aria-selected='true'] {
    outline: 1px solid var(--accent);
    outline-offset: -1px;
  }
  .card.shown {
    color: var(--accent);
  }
  .picture {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    place-items: center;
    background: var(--well);
    color: var(--line);
  }
  .picture .icon {
    width: 22px;
    height: 22px;
  }
  .picture.model {
    color: var(--faint);
  }
  .picture.faulty {
    color: var(--warning);
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: cover;
    pointer-events: none;
  }
  .image img {
    object-fit: contain;
  }
  .card .row {
    padding: 0 6px;
    font-size: 11px;
  }
  .card .row .icon {
    width: 11px;
    color: var(--faint);
  }
  .dot {
    flex: none;
    color: var(--accent);
  }
  input.name {
    position: absolute;
    inset: auto 0 ${metrics.gap - 3}px ${metrics.margin}px;
    height: 23px;
    padding: 0 6px;
    border-radius: var(--radius);
    background: var(--well);
  }
`;
