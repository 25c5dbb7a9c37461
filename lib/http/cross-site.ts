// Keeps other web sites away from a server that trusts whoever can reach it.
import type { IncomingHttpHeaders } from 'node:http';
import type { Access } from '../config/settings';
import { Refusal } from '../contract/errors';
import { isLoopbackHost } from '../text/addresses';

const READS = ['GET', 'HEAD', 'OPTIONS'];

const isPublicHost = (host: string, publicUrl: URL | null) =>
  publicUrl !== null &&
  /^[\w.:[\]-]+$/.test(host) &&
  URL.canParse(`http://${host}`) &&
  new URL(`http://${host}`).hostname === publicUrl.hostname;

export function crossSiteRefusal(
  method: string,
  { host = '', origin }: IncomingHttpHeaders,
  { publicUrl }: Pick<Access, 'publicUrl'>,
): Refusal | null {
  if (!isLoopbackHost(host) && !isPublicHost(host, publicUrl)) {
    return new Refusal(
      'forbidden_host',
      'This server does not answer to that host name. To use one, set PROOFRUN_PUBLIC_URL.',
    );
  }
  const ownOrigins = [publicUrl?.origin, isLoopbackHost(host) ? `http://${host.toLowerCase()}` : undefined];
  if (!READS.includes(method) && origin !== undefined && !ownOrigins.includes(origin)) {
    return new Refusal('forbidden_origin', 'Pages of another site cannot make changes here.');
  }
  return null;
}
