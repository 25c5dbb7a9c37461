import { attachment } from './route';

type Body = string | ReadableStream<Uint8Array>;

/** A download holds a place until it is read or cancelled, and nobody does either for a HEAD or a client that left. */
function bodyFor({ method, signal }: Request, body: Body): Body {
  if (typeof body === 'string' || (method !== 'HEAD' && !signal.aborted)) return body;
  void body.cancel();
  return '';
}

export const jsonDownload = (request: Request, body: Body): Response =>
  new Response(bodyFor(request, body), {
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store' },
  });

export const reportDownload = (request: Request, body: Body, filename: string): Response =>
  attachment(bodyFor(request, body), filename, 'text/html');
