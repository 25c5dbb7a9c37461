export function Wordmark() {
  return (
    <span className="flex shrink-0 items-center gap-2 font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" aria-hidden className="size-5">
        <rect width="24" height="24" rx="6" className="fill-ink" />
        <path
          d="M8 18V6.5h4.75a3.5 3.5 0 0 1 0 7H11.5"
          fill="none"
          strokeWidth="2.2"
          strokeLinecap="round"
          strokeLinejoin="round"
          className="stroke-page"
        />
        <rect x="14" y="16" width="3" height="3" rx=".6" className="fill-page" />
      </svg>
      Proofrun
    </span>
  );
}
