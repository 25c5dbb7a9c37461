import { newProviderSchema } from '@/lib/contract/models';
import { readJson } from '@/lib/http/input';
import { json, route } from '@/lib/http/route';

export const POST = route(async ({ request, runtime }) => {
  const { port } = await readJson(request, newProviderSchema);
  return json(await runtime.models.addProvider(port), 201);
});
