import { useEffect, useState } from 'react';
import { isJsonObject, tryParseJson, type Json } from '@/lib/text/json';
import { withValue, type Draft, type Path } from './draft';

interface State {
  draft: Draft;
  /** The JSON view's text while it does not parse. */
  unparsed: string | null;
}

function restore(storageKey: string): State | null {
  try {
    const { draft, unparsed } = JSON.parse(localStorage.getItem(storageKey) ?? '') as State;
    return isJsonObject(draft) ? { draft, unparsed } : null;
  } catch {
    return null;
  }
}

function save(storageKey: string, state: State | null): void {
  try {
    if (state) localStorage.setItem(storageKey, JSON.stringify(state));
    else localStorage.removeItem(storageKey);
  } catch {
    // Storage is full or forbidden; the draft then lasts as long as the page.
  }
}

/** A draft that survives a reload. `name` tells a new task's draft from a reply's or a rerun's. */
export function useDraft(name: string, initial: Draft) {
  const storageKey = `proofrun.draft.${name}`;
  const [edited, setEdited] = useState(() => restore(storageKey));
  const [revision, setRevision] = useState(0);
  const state = edited ?? { draft: initial, unparsed: null };
  useEffect(() => save(storageKey, edited), [storageKey, edited]);

  function replace(draft: Draft) {
    setEdited({ draft, unparsed: null });
    setRevision((count) => count + 1);
  }

  return {
    ...state,
    /** Changes when the draft changes other than through a field, so that fields with text of their own start again. */
    revision,
    replace,
    set: (path: Path, value: Json | undefined) =>
      setEdited((before) => ({
        draft: (withValue(before?.draft ?? initial, path, value) ?? {}) as Draft,
        unparsed: null,
      })),
    setJson(text: string) {
      const parsed = tryParseJson(text);
      if (isJsonObject(parsed)) replace(parsed);
      else setEdited({ draft: state.draft, unparsed: text });
    },
    forget: () => save(storageKey, null),
  };
}

export type DraftState = ReturnType<typeof useDraft>;
