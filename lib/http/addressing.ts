// Mistakes in a request's address or method, to which Next.js would not answer in the API's own form.
import { ROUTES } from '../api/routes';
import { Refusal } from '../contract/errors';

const ENDPOINTS = Object.keys(ROUTES).map((route) => {
  const [method, path] = route.split(' ') as [string, string];
  const pattern = path
    .replaceAll('.', '\\.')
    .replace(/\{(?:path|name)\}/, '.+')
    .replace(/\{\w+\}/g, '[^/]+');
  return { method, pattern: new RegExp(`^${pattern}$`) };
});

const pathOf = (url: string) => url.split('?')[0]!;

export const methodsAt = (url: string): string[] =>
  ENDPOINTS.filter(({ pattern }) => pattern.test(pathOf(url))).map(({ method }) => method);

export function addressRefusal(method: string, url: string): Refusal | null {
  try {
    decodeURIComponent(pathOf(url));
  } catch {
    return new Refusal('malformed_address', 'The address is not encoded properly. Write a % in a name as %25.');
  }
  const methods = methodsAt(url);
  if (!methods.length || [...methods, 'HEAD', 'OPTIONS'].includes(method)) return null;
  return new Refusal('method_not_allowed', `This route takes ${methods.join(' or ')}.`);
}
