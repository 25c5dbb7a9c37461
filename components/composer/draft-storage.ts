// Each tab keeps its own drafts. The latest of any tab is also kept for the whole browser, for a new tab to start from.
import { readStored, writeStored } from '@/lib/client/storage';
import { isJsonObject, tryParseJson } from '@/lib/text/json';
import type { Editing } from './editing';

/** Stands for a draft that this tab has finished with, so that it does not take up another tab's. */
const NONE = 'null';

const keyOf = (name: string) => `proofrun.draft.${name}`;

const unsent = new Map<string, string>();

/** Another tab may have replaced or run the browser's copy, which is all that outlasts this tab. */
function keepBeyondTab() {
  for (const [key, text] of unsent) writeStored('localStorage', key, text);
}

export function restoreDraft(name: string): Editing | null {
  const key = keyOf(name);
  const stored = tryParseJson(readStored('sessionStorage', key) ?? readStored('localStorage', key) ?? NONE);
  if (!isJsonObject(stored) || !isJsonObject(stored.draft)) return null;
  return { unparsed: null, setAside: [], ...(stored as Partial<Editing>), draft: stored.draft };
}

export function saveDraft(name: string, editing: Editing): void {
  const key = keyOf(name);
  const text = JSON.stringify(editing);
  writeStored('sessionStorage', key, text);
  writeStored('localStorage', key, text);
  unsent.set(key, text);
  addEventListener('pagehide', keepBeyondTab);
}

export function forgetDraft(name: string): void {
  const key = keyOf(name);
  if (readStored('localStorage', key) === unsent.get(key)) writeStored('localStorage', key, null);
  writeStored('sessionStorage', key, NONE);
  unsent.delete(key);
}
