import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import * as lucide from 'lucide';

/** Lucide's drawings, by what they stand for here. */
const drawings = {
  add: lucide.Plus,
  addChild: lucide.ListPlus,
  addCue: lucide.BellPlus,
  addEffect: lucide.PackagePlus,
  addFolder: lucide.FolderPlus,
  aim: lucide.Crosshair,
  burst: lucide.Loader,
  camera: lucide.Camera,
  chevron: lucide.ChevronRight,
  close: lucide.X,
  cue: lucide.Bell,
  delete: lucide.Trash2,
  dice: lucide.Dice5,
  done: lucide.CircleCheck,
  draws: lucide.Layers,
  duplicate: lucide.Copy,
  error: lucide.CircleAlert,
  export: lucide.FolderOutput,
  file: lucide.File,
  foldAll: lucide.ChevronsDownUp,
  folder: lucide.Folder,
  frame: lucide.Focus,
  frameSelection: lucide.SquareDashedMousePointer,
  gauge: lucide.Gauge,
  gizmos: lucide.Move3d,
  group: lucide.Group,
  image: lucide.Image,
  import: lucide.Import,
  lock: lucide.Lock,
  loop: lucide.Repeat,
  mesh: lucide.Box,
  move: lucide.Move,
  mute: lucide.VolumeX,
  nested: lucide.Package,
  openFolder: lucide.FolderOpen,
  panel: lucide.PanelLeft,
  parameters: lucide.Variable,
  pause: lucide.Pause,
  play: lucide.Play,
  record: lucide.Video,
  redo: lucide.Redo2,
  rename: lucide.Pencil,
  restart: lucide.RotateCcw,
  rotate: lucide.RotateCw,
  scale: lucide.Scaling,
  search: lucide.Search,
  sideBySide: lucide.Columns2,
  signal: lucide.Zap,
  single: lucide.RectangleHorizontal,
  sliders: lucide.SlidersHorizontal,
  sound: lucide.Volume2,
  square: lucide.Square,
  stepBack: lucide.ChevronFirst,
  stepForward: lucide.ChevronLast,
  stop: lucide.Square,
  subEmitter: lucide.CornerDownRight,
  system: lucide.Sparkles,
  undo: lucide.Undo2,
  unfoldAll: lucide.ChevronsUpDown,
  unlock: lucide.LockOpen,
  warning: lucide.TriangleAlert,
};

export type IconName = keyof typeof drawings;

const solids: readonly IconName[] = ['pause', 'play', 'stop'];

export function icon(name: IconName): TemplateResult {
  const attributes = { class: solids.includes(name) ? 'icon solid' : 'icon', 'aria-hidden': 'true' };
  return html`${guard([name], () => lucide.createElement(drawings[name], attributes))}`;
}

export function iconButton(name: IconName, label: string, press: () => void, disabled = false): TemplateResult {
  return html`<button class="quiet" title=${label} aria-label=${label} ?disabled=${disabled} @click=${press}>
    ${icon(name)}
  </button>`;
}
