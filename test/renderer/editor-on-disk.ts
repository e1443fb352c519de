import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { Workspace } from '../../main/workspace/workspace';
import { chooseCalls } from '../../modules/protocol/choose-calls';
import { stack } from '../../modules/stack/stack';
import { Autosaver } from '../../renderer/document/autosaver';
import { EffectDocument } from '../../renderer/document/effect-document';
import { FileWorkflow } from '../../renderer/document/file-workflow';
import { Messages } from '../../renderer/document/messages';
import { newEffect } from '../../renderer/document/new-effect';

/** The page's stores against the real workspace and a real disk. Only the dialogs are stand-ins. */
export function editorOnDisk(at: (name?: string) => string) {
  const workspace = new Workspace(undefined, at('profile'), at('assets'));
  let choice = '';
  const host = {
    ...workspace.calls,
    ...chooseCalls((purpose) => workspace.choices.accept(purpose, at(choice))),
    confirmUnsaved: vi.fn(),
    confirmOverwrite: vi.fn(),
    close: vi.fn(),
  };
  const document = new EffectDocument(newEffect());
  const messages = new Messages();
  const files = new FileWorkflow(document, host as any, messages);
  const autosaver = new Autosaver(document, files, host as any, messages);
  const choose = (name: string) => void (choice = name);
  return {
    ...{ at, workspace, host, document, messages, files, autosaver, choose },
    open: (name: string) => (choose(name), files.open()),
    saveAs: (name: string) => (choose(name), files.saveAs()),
    names: () => files.tabs.all.map(({ name, document }) => name + (document.unsaved ? '*' : '')),
    material: () => document.effect.systems[0].material,
    set: (name: string, value: unknown) =>
      document.setField(['systems', 0, 'material', name], stack.material.fields[name], value),
    read: (name: string) => readFileSync(at(name), 'utf8'),
    autosaves: () =>
      (existsSync(at('profile/autosave')) ? readdirSync(at('profile/autosave')) : []).filter((name) =>
        name.endsWith('.json'),
      ),
  };
}
