/** Whether a URL can only reach this machine. The URL parser has by then spelt every IP address one way. */
export function isLoopbackUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  return /^(?:localhost\.?|127(?:\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]{1,4}\])$/.test(new URL(url).hostname);
}

/** For a `Host` header, with or without its port, or an address to listen on. */
export const isLoopbackHost = (host: string): boolean =>
  host === '::1' || (/^[\w.:[\]-]+$/.test(host) && isLoopbackUrl(`http://${host}`));
