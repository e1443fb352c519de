import { css } from 'lit';

export const checkStyles = css`
  :host {
    --control-height: 22px;
    display: flex;
    flex-direction: column;
    background: var(--panel);
  }
  header {
    gap: 8px;
    padding: 8px 12px;
  }
  [role='group'] {
    --control-height: 20px;
  }
  [role='status'] {
    color: var(--label);
    text-align: right;
  }
  .run {
    width: 84px;
  }
  .track {
    flex: none;
    height: 2px;
    background: var(--seam);
  }
  [role='progressbar'] {
    height: 100%;
    background: var(--accent);
  }
  .report {
    display: grid;
    align-content: start;
    gap: 14px;
    padding: 12px;
    overflow: hidden auto;
  }
  .stale table,
  .stale dl,
  .stale .caption {
    opacity: 0.5;
  }
  table {
    width: 100%;
    margin: -3px 0;
    border-collapse: collapse;
    white-space: nowrap;
  }
  tr {
    --tone: var(--gpu);
    height: 22px;
  }
  tr.over {
    --tone: var(--danger);
  }
  th,
  td {
    padding: 0 0 0 10px;
    font-weight: normal;
    text-align: right;
  }
  th[scope='row'] {
    padding: 0;
    color: var(--label);
    text-align: left;
  }
  th[scope='col'],
  .limit {
    color: var(--faint);
  }
  th[scope='col']:first-child {
    padding: 0;
    text-align: left;
  }
  .over .value {
    color: var(--danger);
    font-weight: 600;
  }
  .gauge {
    width: 100%;
  }
  .gauge div {
    height: 4px;
    border-radius: 2px;
    background: linear-gradient(var(--tone), var(--tone)) 0 / var(--share) 100% no-repeat var(--well);
  }
  dl {
    display: flex;
    gap: 2px;
    margin: 0;
    overflow: hidden;
    border-radius: 5px;
    white-space: nowrap;
  }
  dl div {
    flex: auto;
    padding: 6px 8px;
    background: var(--well);
  }
  dt {
    color: var(--faint);
    font-size: 11px;
  }
  dd {
    margin: 1px 0 0;
    font-weight: 500;
  }
  section {
    display: grid;
    gap: 6px;
    outline: none;
  }
  article {
    --tone: var(--warning);
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 3px 8px;
    padding: 8px 10px 9px;
    border-radius: 5px;
    background: var(--raised);
  }
  article.draws {
    --tone: var(--label);
  }
  article.error {
    --tone: var(--danger);
  }
  article > .icon {
    grid-row: span 3;
    margin-top: 1px;
    color: var(--tone);
  }
  h3 {
    margin: 0;
    font: inherit;
    font-weight: 600;
  }
  p {
    margin: 0;
    color: var(--label);
    overflow-wrap: anywhere;
    user-select: text;
  }
  .actions {
    flex-wrap: wrap;
    margin-top: 4px;
  }
  .actions button {
    max-width: 100%;
  }
  .subject {
    padding-left: 5px;
  }
  .fix {
    margin-left: auto;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .fix:hover {
    background: color-mix(in srgb, var(--accent) 28%, transparent);
  }
  .clear {
    gap: 8px;
  }
  .clear .icon {
    color: var(--gpu);
  }
  [role='alert'] {
    color: var(--danger);
  }
`;
