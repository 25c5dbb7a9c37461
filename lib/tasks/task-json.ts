import { DamagedLog, readLog } from '../run/damaged';
import { rowsOf, type PackedLog } from '../store/packed-log';

/** The task as the API gives it, or null if its log is damaged. */
export function taskJson(id: string, log: PackedLog): ArrayBuffer | null {
  try {
    return new TextEncoder().encode(JSON.stringify(readLog(id, [...rowsOf(log)]).task)).buffer;
  } catch (error) {
    if (error instanceof DamagedLog) return null;
    throw error;
  }
}
