// Colour means a verdict, so a model is told by its line's dashes and its marks.
import type { SuiteResult } from '@/lib/contract/suites';
import { percent } from '../verdict/status-bar';

const DASHES = [undefined, '6 4', '1.5 3.5', '10 3 2 3', '14 5'];
const SHAPES = ['M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0', 'M-3.5-3.5h7v7h-7z', 'M0-5L4.5 3.5h-9z'];
const LEVELS = [0, 0.25, 0.5, 0.75, 1];

const strokeOf = (line: number) => ({
  strokeDasharray: DASHES[line % DASHES.length],
  strokeWidth: 1.5,
  className: 'fill-none stroke-ink',
});

const Mark = ({ line, x, y }: { line: number; x: string; y: string }) => (
  <svg x={x} y={y} overflow="visible">
    <path
      d={SHAPES[line % SHAPES.length]}
      strokeWidth={1.5}
      className={line % 2 ? 'fill-surface stroke-ink' : 'fill-ink'}
    />
  </svg>
);

export const LineKey = ({ line }: { line: number }) => (
  <svg aria-hidden className="h-3 w-9 shrink-0">
    <line x2="100%" y1="50%" y2="50%" {...strokeOf(line)} />
    <Mark line={line} x="50%" y="50%" />
  </svg>
);

/** Placed in percentages, so that the plot stretches and its text does not. `ticks` run from 1 to the last k. */
export function PassChart({ results, ticks }: { results: SuiteResult[]; ticks: number[] }) {
  const x = (k: number) => (100 * (k - 1)) / (ticks.at(-1)! - 1);
  const y = (share: number) => 100 * (1 - share);
  return (
    <div className="pt-2 pr-3 pb-6 pl-11">
      <svg
        role="img"
        aria-label="pass^k by k, a line for each model. The table below has the figures."
        overflow="visible"
        className="h-36 w-full fill-muted text-xs"
      >
        {LEVELS.map((level) => (
          <svg key={level} y={`${y(level)}%`} overflow="visible">
            <line x2="100%" className="stroke-line" />
            <text x={-12} dy={4} textAnchor="end">
              {percent(level)}
            </text>
          </svg>
        ))}
        {ticks.map((k) => (
          <text key={k} x={`${x(k)}%`} y="100%" dy={20} textAnchor="middle">
            {k === 1 ? 'k = 1' : k}
          </text>
        ))}
        {results.map(({ model, pass_hat_k }, line) => (
          <g key={model}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">
              <polyline
                points={Object.entries(pass_hat_k)
                  .map(([k, share]) => `${x(Number(k))},${y(share)}`)
                  .join(' ')}
                vectorEffect="non-scaling-stroke"
                {...strokeOf(line)}
              />
            </svg>
            {ticks.map((k) => (
              <Mark key={k} line={line} x={`${x(k)}%`} y={`${y(pass_hat_k[k] ?? 0)}%`} />
            ))}
          </g>
        ))}
      </svg>
    </div>
  );
}
