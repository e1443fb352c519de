import { createContext } from '@lit/context';
import type { Host } from '../../modules/protocol/host-api';
import type { AssetFiles } from '../document/asset-files';
import type { EffectDocument } from '../document/effect-document';
import type { FileWorkflow } from '../document/file-workflow';
import type { Messages } from '../document/messages';
import type { Project } from '../project/project';
import type { Preview } from '../viewport/preview/preview';

/** The stores that the views share. */
export interface Editor {
  readonly host: Host;
  readonly document: EffectDocument;
  readonly files: FileWorkflow;
  readonly project: Project;
  readonly assetFiles: AssetFiles;
  readonly messages: Messages;
  readonly preview: Preview;
}

export const editorContext = createContext<Editor>(Symbol('editor'));
