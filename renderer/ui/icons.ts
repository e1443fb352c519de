import { html, type TemplateResult } from 'lit';

/** Strokes on a grid of 16. */
const outlines = {
  add: 'M8 3v10M3 8h10',
  addChild: 'M3 2.5v6a2 2 0 0 0 2 2h1.5M11.5 7.5v6M8.5 10.5h6',
  aim: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4',
  burst:
    'M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M3.8 3.8l1.5 1.5M10.7 10.7l1.5 1.5M3.8 12.2l1.5-1.5M10.7 5.3l1.5-1.5M8 8h.01',
  chevron: 'M6 4l4 4-4 4',
  close: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  delete: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  dice: 'M3 3h10v10H3zM5.7 5.7h.01M10.3 5.7h.01M8 8h.01M5.7 10.3h.01M10.3 10.3h.01',
  done: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M5.5 8.2l1.8 1.8 3.2-3.7',
  duplicate: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.5M8 11h.01',
  foldAll: 'M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3.5 8h9',
  folder: 'M2 4h4l1.5 1.5H14v7H2z',
  frame: 'M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2',
  mesh: 'M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5 8 8l5.5-3M8 8v6',
  frameSelection: 'M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M6 6l4.5 1.6-2 .9-.9 2z',
  gauge: 'M3.4 13a6 6 0 1 1 9.2 0M8 9.5l2.6-3.2M8 9.5h.01',
  gizmos: 'M6.5 9.5V2.5M6.5 9.5h7M6.5 9.5l-4 4M5 4l1.5-1.5L8 4M12 8l1.5 1.5L12 11',
  lock: 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5',
  loop: 'M2.5 7.5V7a2.5 2.5 0 0 1 2.5-2.5h8M11 2.5l2 2-2 2M13.5 8.5V9a2.5 2.5 0 0 1-2.5 2.5H3M5 9.5l-2 2 2 2',
  move: 'M8 1.5v13M1.5 8h13M6.2 3.3 8 1.5l1.8 1.8M6.2 12.7 8 14.5l1.8-1.8M3.3 6.2 1.5 8l1.8 1.8M12.7 6.2 14.5 8l-1.8 1.8',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  restart: 'M3 2.5V6h3.5M3.2 6A5.2 5.2 0 1 1 3 9.5',
  search: 'M7 2.8a4.2 4.2 0 1 0 0 8.4 4.2 4.2 0 0 0 0-8.4M10.2 10.2l3.3 3.3',
  rotate: 'M13 2.5V6H9.5M12.8 6a5.2 5.2 0 1 0 .2 3.5M8 8h.01',
  scale: 'M2.5 8.5h5v5h-5zM9.5 2.5h4v4M13.5 2.5l-6 6',
  sideBySide: 'M2 3.5h12v9H2zM8 3.5v9',
  single: 'M2 3.5h12v9H2z',
  sliders: 'M2.5 5h11M2.5 11h11M6 3v4M10 9v4',
  square: 'M4 4h8v8H4z',
  stepBack: 'M4.5 4v8M11.5 4l-4 4 4 4',
  stepForward: 'M11.5 4v8M4.5 4l4 4-4 4',
  subEmitter: 'M2.5 2.5c0 4 2 7 5 7.5M11 10h.01M11 7V5.5M11 13v1.5M13.2 8.5l1.3-.8M13.2 11.5l1.3.8',
  system: 'M8 13.5v-4M5.5 12 4 8.5M10.5 12 12 8.5M8 6v-.5M2.8 5.5h.01M13.2 5.5h.01M8 2.3h.01',
  undo: 'M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  unfoldAll: 'M5 5l3-3 3 3M5 11l3 3 3-3M3.5 8h9',
  unlock: 'M3.5 7.5h9v6h-9zM5.5 7.5V4.5a2.5 2.5 0 0 1 4.9-.7',
  warning: 'M8 2.5l6 11H2zM8 7v2.5M8 11.5h.01',
};

const solids = {
  pause: 'M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z',
  play: 'M5 3.3v9.4L12.5 8z',
  stop: 'M4.5 4.5h7v7h-7z',
};

const paths = { ...outlines, ...solids };
export type IconName = keyof typeof paths;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name in solids ? 'solid' : ''}" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${paths[name]} />
  </svg>`;
}

export function iconButton(name: IconName, label: string, press: () => void, disabled = false): TemplateResult {
  return html`<button class="quiet" title=${label} aria-label=${label} ?disabled=${disabled} @click=${press}>
    ${icon(name)}
  </button>`;
}
