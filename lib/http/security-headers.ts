import { randomBytes } from 'node:crypto';

/** Nothing loads from elsewhere, and only scripts that carry this response's nonce run. */
function contentSecurityPolicy(allowsEval: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${randomBytes(16).toString('base64')}' 'strict-dynamic'${allowsEval ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export const securityHeaders = (allowsEval: boolean) => ({
  'content-security-policy': contentSecurityPolicy(allowsEval),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'x-robots-tag': 'noindex, nofollow',
});
