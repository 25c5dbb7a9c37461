import type { Settings } from '../config/settings';
import type { Issue } from '../contract/errors';
import { BUILTIN_MODEL, type Privacy } from '../contract/request';
import type { Sources } from '../sources/sources';
import { halt } from '../tasks/endings';
import { didYouMean, quote } from '../text/wording';
import { describeLeak, modelLocality } from './locality';
import type { Model } from './model';
import { openAiCompatibleModel } from './openai-compatible';
import { rulesModel } from './rules';

export function createModels({ providers, default_model, env }: Settings, sources: Sources) {
  const rules = rulesModel(async () => (await sources.list().catch(() => [])).map(({ path }) => path));

  /** A name splits at its first slash; the rest goes to the provider unchecked. */
  function split(name: string) {
    const [id = '', ...rest] = name.split('/');
    return { id, provider: providers.find((provider) => provider.id === id), model: rest.join('/') };
  }

  /** Checked here, because the error for an invalid header would quote the key. */
  function keyIn(variable: string | undefined): string | undefined {
    const key = variable && env[variable]?.trim();
    if (!key || /^[ -~]+$/.test(key)) return key;
    throw halt('model_error', `The key in ${variable} holds a line break or another stray character. Set it again.`);
  }

  function nameIssues(name: string): Issue[] {
    const { id, provider } = split(name);
    if (provider || name === BUILTIN_MODEL) return [];
    if (id === 'builtin') return [{ path: 'model', message: `The only built-in model is ${BUILTIN_MODEL}.` }];
    return [
      {
        path: 'model',
        message: `No provider is called ${quote(id)}.${didYouMean(
          id,
          providers.map((one) => one.id),
        )}`,
      },
    ];
  }

  function privacyIssues(name: string): Issue[] {
    const { provider, model } = split(name);
    const locality = provider && modelLocality(provider, model);
    return !locality || locality.local ? [] : [{ path: 'model', message: describeLeak(name, locality) }];
  }

  return {
    defaultModel: () => default_model ?? BUILTIN_MODEL,
    nameIssues,
    privacyIssues,

    /** The only way to a model. The configuration may have changed since the task was accepted, so it checks again. */
    open(name: string, privacy: Privacy): Model {
      if (name === BUILTIN_MODEL) return rules;
      const { provider, model } = split(name);
      if (!provider) throw halt('model_error', nameIssues(name)[0]!.message);
      const [leak] = privacy === 'local_only' ? privacyIssues(name) : [];
      if (leak) throw halt('privacy_violation', leak.message);
      if (provider.type !== 'openai-compatible')
        throw halt('model_error', `Providers of type ${provider.type} cannot be used yet.`);
      return openAiCompatibleModel(provider, model, keyIn(provider.api_key_env));
    },
  };
}

export type Models = ReturnType<typeof createModels>;
