// A spreadsheet saves TRUE and FALSE in its user's language, and people type yes and no in theirs.
import { yesOrNo } from '../literals';

const WORDS: Record<string, { yes: string[]; no: string[] }> = {
  any: { yes: ['1', 'x'], no: ['0'] },
  Chinese: { yes: ['是'], no: ['否'] },
  'Czech and Slovak': { yes: ['pravda', 'ano'], no: ['nepravda', 'ne', 'nie'] },
  Danish: { yes: ['sand', 'ja'], no: ['falsk', 'nej'] },
  Dutch: { yes: ['waar', 'ja'], no: ['onwaar', 'nee'] },
  Finnish: { yes: ['tosi', 'kyllä'], no: ['epätosi', 'ei'] },
  French: { yes: ['vrai', 'oui'], no: ['faux', 'non'] },
  German: { yes: ['wahr', 'ja'], no: ['falsch', 'nein'] },
  Greek: { yes: ['αληθές', 'αληθής', 'ναι'], no: ['ψευδές', 'ψευδής', 'όχι'] },
  Hungarian: { yes: ['igaz', 'igen'], no: ['hamis', 'nem'] },
  Italian: { yes: ['vero', 'sì'], no: ['falso'] },
  Japanese: { yes: ['はい'], no: ['いいえ'] },
  Norwegian: { yes: ['sann', 'ja'], no: ['usann', 'nei'] },
  Polish: { yes: ['prawda', 'tak'], no: ['fałsz', 'nie'] },
  Portuguese: { yes: ['verdadeiro', 'sim'], no: ['falso', 'não'] },
  Romanian: { yes: ['adevărat', 'da'], no: ['fals', 'nu'] },
  Russian: { yes: ['истина', 'да'], no: ['ложь', 'нет'] },
  Spanish: { yes: ['verdadero', 'sí'], no: ['falso'] },
  Swedish: { yes: ['sant', 'ja'], no: ['falskt', 'nej'] },
  Turkish: { yes: ['doğru', 'evet'], no: ['yanlış', 'hayır'] },
  Ukrainian: { yes: ['істина', 'так'], no: ['хибність', 'ні'] },
};

/** Capitals, because they are the same for the Turkish ı and i, and for both Greek sigmas. */
const keyOf = (word: string) => word.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase();

const YES = new Set(Object.values(WORDS).flatMap(({ yes }) => yes.map(keyOf)));
const NO = new Set(Object.values(WORDS).flatMap(({ no }) => no.map(keyOf)));

export function saysYes(cell: string): boolean | undefined {
  const key = keyOf(cell);
  if (YES.has(key)) return true;
  return NO.has(key) ? false : yesOrNo(cell);
}
