import { Button } from './button';
import { useQueryString } from './use-query-string';

/** Pages by the `cursor` in the URL, so the browser's Back button goes to the page before. */
export function Pager({
  next,
  labels: [first, onward],
}: {
  next: string | null | undefined;
  labels: [first: string, onward: string];
}) {
  const [query, update] = useQueryString();
  if (!next && !query.has('cursor')) return null;
  function go(cursor: string | null) {
    update({ cursor }, 'pushState');
    scrollTo({ top: 0 });
  }
  return (
    <nav aria-label="Paging" className="flex justify-end gap-2">
      <Button disabled={!query.has('cursor')} onClick={() => go(null)}>
        {first}
      </Button>
      <Button disabled={!next} onClick={() => go(next ?? null)}>
        {onward}
      </Button>
    </nav>
  );
}
