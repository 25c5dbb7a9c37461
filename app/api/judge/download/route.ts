import { json, noContent, route } from '@/lib/http/route';

export const POST = route(async ({ runtime: { builtinJudge } }) => {
  void builtinJudge.download();
  return json(await builtinJudge.status(), 202);
});

export const DELETE = route(({ runtime }) => runtime.builtinJudge.cancelDownload().then(noContent));
