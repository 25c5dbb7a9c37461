// Whether the judges that a task names can judge it here.
import type { Issue } from '../contract/errors';
import { BUILTIN_JUDGE, whyNotReady } from '../contract/judges';
import { LIMITS } from '../contract/limits';
import type { Requirements } from '../contract/task';
import type { BuiltinJudge } from '../judges/builtin/builtin-judge';
import type { Models } from '../models/models';
import { judgesOf } from '../verify/criteria/registry';
import { once } from '../verify/record';

/** Gives a check that looks for the built-in judge only once, however many tasks it is asked about. */
export function judgeChecker({ models, builtinJudge }: { models: Models; builtinJudge: BuiltinJudge }) {
  const builtinProblem = once(async () => whyNotReady(await builtinJudge.status()));

  async function problemWith(name: string): Promise<string | null> {
    if (name === BUILTIN_JUDGE.id) return builtinProblem();
    if (name.startsWith('builtin/')) return `The only built-in judge is ${BUILTIN_JUDGE.id}.`;
    return (await models.nameIssues(name))[0]?.message ?? null;
  }

  return async ({ criteria, privacy }: Requirements): Promise<{ issues: Issue[]; leaks: Issue[] }> => {
    const issues: Issue[] = [];
    const leaks: Issue[] = [];
    for (const [count, [name, index]] of [...judgesOf(criteria)].entries()) {
      const path = `requirements.criteria[${index}].judge`;
      const problem = count < LIMITS.judges ? await problemWith(name) : `A task may have ${LIMITS.judges} judges.`;
      if (problem) issues.push({ path, message: problem });
      if (privacy === 'local_only') leaks.push(...(await models.privacyIssues(name)).map((one) => ({ ...one, path })));
    }
    return { issues, leaks };
  };
}
