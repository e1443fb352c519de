/**
 * Text that has a fault is kept after the last valid one, under a marker. As part of the value, it is saved, copied, undone
 * and renamed with it. Nothing after the marker is parsed.
 */
const marker = '\n// Unfinished, and not played:\n';

export function splitDraft(text: string): { played: string; draft?: string } {
  const at = text.indexOf(marker);
  return at < 0 ? { played: text } : { played: text.slice(0, at), draft: text.slice(at + marker.length) };
}

export const playedText = (text: string): string => splitDraft(text).played;

export const withDraft = (text: string, draft: string): string => playedText(text) + marker + draft;
