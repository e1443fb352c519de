import { css, html, type TemplateResult } from 'lit';
import '../ui/popup';

/** For a bar of menus and buttons in a corner of the picture. */
export const cornerStyles = css`
  :host {
    --control-height: 24px;
    display: flex;
    gap: 3px;
    padding: 2px;
    border-radius: 5px;
    background: color-mix(in srgb, var(--panel) 88%, transparent);
  }
  span {
    align-content: center;
    padding: 0 9px;
  }
  .on,
  button.quiet[aria-pressed='true'] {
    background: var(--accent-wash);
    color: var(--accent);
  }
`;

export const cornerMenu = (caption: string, label: string, content: TemplateResult, isOn = false): TemplateResult =>
  html`<kunai-popup label=${label} title=${label} .content=${() => content}
    ><span class=${isOn ? 'on' : ''}>${caption}</span></kunai-popup
  >`;
