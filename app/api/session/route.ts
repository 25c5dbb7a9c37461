import { Refusal } from '@/lib/contract/errors';
import { loginSchema } from '@/lib/contract/shares';
import { sessionCookie } from '@/lib/http/credentials';
import { readJson } from '@/lib/http/input';
import { publicRoute } from '@/lib/http/route';
import { CALLER_HEADER } from '@/lib/http/token-check';

const setting = (cookie: string) => new Response(null, { status: 204, headers: { 'set-cookie': cookie } });

export const POST = publicRoute(async ({ request, tryToken, access }) => {
  const { token } = await readJson(request, loginSchema);
  if (!(await tryToken(token, request.headers.get(CALLER_HEADER) ?? '')))
    throw new Refusal('unauthorized', 'That is not this server’s token.');
  return setting(sessionCookie(access));
});

export const DELETE = publicRoute(({ access }) => setting(sessionCookie(access, true)));
