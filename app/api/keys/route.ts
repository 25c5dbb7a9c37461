import { json, publicRoute } from '@/lib/http/route';

export const GET = publicRoute(({ keys }) => json({ keys: keys() }));
