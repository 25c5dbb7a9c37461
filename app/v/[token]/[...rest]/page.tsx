import { notFound } from 'next/navigation';

/** Whoever holds a mangled link is told to ask its sender, as for any dead link. */
export default function Page() {
  notFound();
}
