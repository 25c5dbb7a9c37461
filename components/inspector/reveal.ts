import type { Evidence } from '@/lib/contract/evidence';

const afterRedraw = (work: () => void) => setTimeout(() => requestAnimationFrame(work), 50);

/** Which of a criterion's evidence to open: the first, except that a state is decided by the probe after the run. */
export const leadingEvidence = (ids: string[] | undefined, evidence: Evidence[]): string | undefined =>
  ids?.find((id) => evidence.find((one) => one.id === id)?.moment !== 'before') ?? ids?.[0];

/** Opens a piece of evidence and brings it into view. */
export function revealEvidence(id: string | undefined): void {
  afterRedraw(() => {
    const details = document.getElementById(`evidence-${id}`);
    if (!(details instanceof HTMLDetailsElement)) return;
    details.open = true;
    details.scrollIntoView({ block: 'nearest' });
  });
}

/** Scrolls a pane, and not the page, so that `target` is in it. */
export function scrollWithin(pane: HTMLElement | null, target: Element | null | undefined): void {
  if (!pane || !target) return;
  const top = target.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  if (top < 0 || top > pane.clientHeight - 48) pane.scrollTop += top - pane.clientHeight / 3;
}
