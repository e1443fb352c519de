import { css } from 'lit';

/** The header and the rows of the lists of systems and of meshes. */
export const listStyles = css`
  header.row {
    flex: none;
    gap: 1px;
    height: 32px;
    padding: 0 6px 0 12px;
  }
  [role='tree'] {
    padding: 1px 4px 4px;
    overflow: hidden auto;
  }
  [role='treeitem'] {
    position: relative;
    gap: 6px;
    height: 24px;
    padding: 0 6px 0 min(calc(var(--inset, 7px) + var(--depth, 0) * 14px), 45%);
    border-radius: var(--radius);
    color: var(--label);
  }
  [role='treeitem']:hover {
    background: var(--raised);
  }
  [role='treeitem'][aria-selected='true'] {
    background: var(--accent-wash);
    color: var(--text);
  }
  [aria-current='true'] > .icon {
    color: var(--accent);
  }
`;
