import { json, route } from '@/lib/http/route';

export const GET = route(async ({ runtime }) => {
  await runtime.checkHealth();
  return json({ status: 'ok' });
});
