import * as z from 'zod/mini';
import { pathPayload } from './call';

/** The files that Save As would leave outside the new project, by their real paths, with the parts of models. */
export const filesLeftBehind = z.strictObject({
  /** Those in the project that the effect comes from. */
  own: z.array(pathPayload),
  /** The rest. A downloaded effect can name any image on the disk. */
  foreign: z.array(pathPayload),
});
export type FilesLeftBehind = z.infer<typeof filesLeftBehind>;

const mostListed = 6;

/** Every foreign file is named, so that none is copied unseen. */
export function copyQuestion({ own, foreign }: FilesLeftBehind): { message: string; detail: string } {
  const count = own.length + foreign.length;
  const more = own.length > mostListed ? [`and ${own.length - mostListed} more`] : [];
  const paragraphs = [
    [`Otherwise the effect loses ${count === 1 ? 'it' : 'them'} when its folder is moved or shared.`],
    [...own.slice(0, mostListed), ...more],
    own.length > 0 && foreign.length > 0 ? ['From outside its old project:', ...foreign] : foreign,
  ];
  return {
    message: `Copy ${count === 1 ? 'a file' : `${count} files`} that the effect uses into its new folder?`,
    detail: paragraphs.flatMap((lines) => lines.join('\n') || []).join('\n\n'),
  };
}
