import clsx from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { scrollWithin } from './reveal';

interface Props {
  label: string;
  className?: string;
  /** While it grows, the pane stays at its end, unless the reader has scrolled away. */
  isGrowing: boolean;
  /** When `key` changes, the first element that matches `selector` is scrolled to. */
  focus: { selector: string; key: unknown };
  children: ReactNode;
}

/** A card that scrolls by itself, so that a long answer or list leaves the verdict in view. */
export function Pane({ label, className, isGrowing, focus: { selector, key }, children }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  const lastEnd = useRef(0);

  useEffect(() => {
    const element = pane.current!;
    if (!isGrowing) return;
    if (element.scrollTop >= lastEnd.current - 40) element.scrollTop = element.scrollHeight;
    lastEnd.current = element.scrollHeight - element.clientHeight;
  });
  useEffect(() => scrollWithin(pane.current, pane.current!.querySelector(selector)), [selector, key]);

  return (
    <div
      ref={pane}
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx('card relative overflow-y-auto', className)}
    >
      {children}
    </div>
  );
}
