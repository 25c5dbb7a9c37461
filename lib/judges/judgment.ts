// What a judge is given, and what it says.
import type { Span } from '../text/span';

/** Something that a tool returned. */
export interface SourceText {
  text: string;
  /** Tables and records are put into words before they are judged. */
  format: 'csv' | 'json' | 'text';
}

/** A stretch of one of the source texts. */
export interface Excerpt extends Span {
  /** Its text's place among them. */
  source: number;
}

export interface Judgment {
  verdict: 'supported' | 'unsupported' | 'contradicted';
  /** From 0 to 1: how well the passages support the claim. */
  score: number;
  /** Supported, but near the threshold. */
  isDoubtful: boolean;
  /** Why the judge's own verdict was not believed. */
  why?: string;
  /** What the judge was shown, the most telling first. */
  passages: Excerpt[];
}
