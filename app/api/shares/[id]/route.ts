import { noContent, route } from '@/lib/http/route';

export const DELETE = route(({ params, runtime }) => runtime.shares.revoke(params.id).then(noContent));
