import { relative } from 'pathe';
import type { FolderExportPlan } from '../../../modules/protocol/folder-api';
import { type FolderExport, planFolderExport, type Progress } from '../export/export-folder';
import type { FileAccess } from '../files/file-access';
import { portablePath } from '../files/portable-path';
import { WouldOverwrite } from '../files/write-outputs';

interface Run {
  readonly out: string;
  readonly stopper: AbortController;
  progress?: Progress;
  plan?: FolderExport;
}

/** Exports an open folder to the place that the user chose last, in steps between which the page can ask them. */
export class EditorFolderExport {
  private run?: Run;

  constructor(
    private readonly files: FileAccess,
    /** The app's own folders, whose files any effect may take. */
    private readonly lenders: readonly string[],
  ) {}

  get progress(): Progress | null {
    return this.run?.progress ?? null;
  }

  /** Takes only a path that came from the user. */
  allow(chosenPath: string): string {
    this.end();
    return (this.run = { out: portablePath(chosenPath), stopper: new AbortController() }).out;
  }

  async plan(folder: string, agreed: readonly string[]): Promise<FolderExportPlan> {
    const run = this.current();
    const { effects, outside, summary } = (run.plan = await planFolderExport({
      folder,
      out: run.out,
      to: { target: 'bundle' },
      allowed: [...this.lenders, ...agreed.filter((path) => this.wasAskedAbout(path))],
      signal: run.stopper.signal,
      onProgress: (progress) => (run.progress = progress),
    }));
    return {
      summary,
      outside: outside.map(({ path, use }) => ({ path, owner: use.owner })),
      effects: effects.map(({ name, ...outcome }) =>
        'error' in outcome
          ? { name, error: outcome.error, remarks: [] }
          : { name, remarks: outcome.notes.map(({ subjects, text }) => `${subjects.join(', ')}: ${text}`) },
      ),
    };
  }

  /** Gives the files that are in the way, if nothing was written for them. */
  async write(replace: boolean): Promise<string[]> {
    const { plan, out } = this.current();
    if (!plan) throw new Error('The export has not been prepared.');
    try {
      await plan.write(replace);
    } catch (error) {
      if (error instanceof WouldOverwrite) return error.paths.map((path) => relative(out, path));
      throw error;
    }
    this.end();
    return [];
  }

  end(): void {
    this.run?.stopper.abort();
    this.run = undefined;
  }

  private current(): Run {
    if (!this.run) throw new Error('No folder was chosen for this export.');
    return this.run;
  }

  /** The page cannot widen an export by naming a folder, or a file that only it has referred to. */
  private wasAskedAbout(path: string): boolean {
    return !this.files.isUnchosen(path) && (this.run?.plan?.outside ?? []).some((file) => file.path === path);
  }
}
