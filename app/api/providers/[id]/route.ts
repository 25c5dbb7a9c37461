import { providerChangeSchema } from '@/lib/contract/models';
import { readJson } from '@/lib/http/input';
import { noContent, route } from '@/lib/http/route';

export const PATCH = route(async ({ request, params, runtime }) => {
  const { context_tokens } = await readJson(request, providerChangeSchema);
  return runtime.models.setContext(params.id, context_tokens).then(noContent);
});

export const DELETE = route(({ params, runtime }) => runtime.models.removeProvider(params.id).then(noContent));
