// What a figure can rest on.
import type Decimal from 'decimal.js';
import type { Agreement } from './compare';
import type { SourceFigure } from './source';
import type { Step } from './steps';

/** A difference, growth rate or share that the verifier worked out itself. */
export interface Recomputed {
  formula: string;
  result: Decimal;
  isPercent: boolean;
  operands: SourceFigure[];
}

export type Support =
  | { by: 'source'; figure: SourceFigure; agreement: Agreement }
  | { by: 'calculation'; step: Step; agreement: Agreement }
  | { by: 'recomputed'; recomputed: Recomputed }
  | { by: 'constant' };

export const stepOf = (support: Support | null): Step | null => (support?.by === 'calculation' ? support.step : null);

export const figureOf = (support: Support | null): SourceFigure | null =>
  support?.by === 'source' ? support.figure : null;

export const isTraced = (support: Support | null): boolean => support !== null && !stepOf(support)?.flaw;

const isInMessage = ({ source }: SourceFigure) => source.passage.basis === 'message';

export function isFromMessage(support: Support | null): boolean {
  if (support?.by === 'recomputed') return support.recomputed.operands.every(isInMessage);
  return support?.by === 'source' && isInMessage(support.figure);
}

/** From a file, an MCP tool or the calculator. */
export const isFromTool = (support: Support | null): boolean =>
  isTraced(support) && support!.by !== 'constant' && !isFromMessage(support);
