// What the Models page shows and does.
import type { Settings } from '../config/settings';
import { Refusal, refuseIssues } from '../contract/errors';
import type { Discovery, ModelList, OfferedModel } from '../contract/models';
import { BUILTIN_MODEL } from '../contract/task-options';
import { quote } from '../text/wording';
import { catalogueOf } from './catalogue';
import type { Added, Choices, StoredChoices } from './choices';
import { lookAt, suggestModel } from './discovery';
import { providerLocality } from './locality';
import { PROVIDER_TYPES } from './provider-types/registry';
import { addedInForce, allProviders, defaultModelOf, isOnPort, splitName } from './providers';
import { warningOf } from './warning';

const BUILTIN: OfferedModel = { id: BUILTIN_MODEL, provider: 'builtin', local: true, why: 'it runs inside Proofrun' };

export function modelSetup(settings: Settings, choices: StoredChoices) {
  const providerOn = (port: number, chosen: Choices) =>
    allProviders(settings, chosen).find((provider) => isOnPort(provider, port))?.id ?? null;

  function requireAdded(id: string, chosen: Choices): Added {
    if (settings.providers.some((provider) => provider.id === id))
      throw new Refusal('conflict', `The provider ${id} is in the configuration file. Change it there.`);
    const added = chosen.added.find((one) => one.id === id);
    if (!added) throw new Refusal('not_found', `No provider is called ${quote(id)}.`);
    return added;
  }

  return {
    async list(): Promise<ModelList> {
      const chosen = await choices.fresh();
      const asked = await Promise.all(
        allProviders(settings, chosen).map(async (provider) => {
          const [catalogue, warning] = await Promise.all([
            catalogueOf(provider, settings.env),
            warningOf(provider, settings.env),
          ]);
          return { provider, ...catalogue, warning };
        }),
      );
      const offered = asked.flatMap(({ provider, models }) =>
        models.map(({ name, local, why }) => ({ id: `${provider.id}/${name}`, provider: provider.id, local, why })),
      );
      return {
        models: [...offered, BUILTIN],
        providers: asked.map(({ provider, problem, warning }) => ({
          id: provider.id,
          type: provider.type,
          base_url: provider.base_url,
          ...providerLocality(provider),
          added: !settings.providers.includes(provider),
          context_tokens: provider.context_tokens ?? null,
          reachable: !problem,
          problem,
          warning,
        })),
        default_model: defaultModelOf(settings, chosen),
        default_is_configured: Boolean(settings.default_model),
      };
    },

    async discover(): Promise<Discovery> {
      const ports = [...new Set(settings.discovery_ports)];
      const sightings = (await Promise.all(ports.map(lookAt))).filter((sighting) => sighting !== null);
      const chosen = await choices.fresh();
      const servers = sightings.map(({ models, ...server }) => ({
        ...server,
        models: models.map(({ name }) => name),
        provider: providerOn(server.port, chosen),
      }));
      return { ports, servers };
    },

    async addProvider(port: number): Promise<{ id: string }> {
      const refuse = (message: string) => refuseIssues([{ path: 'port', message }]);
      if (!settings.discovery_ports.includes(port))
        throw refuse('Only a port in discovery_ports can be added. Put other servers in the configuration file.');
      const server = await lookAt(port);
      if (!server) throw refuse('No model server answers there. Start it, then look again.');
      const { type, name } = server;
      const context_tokens = PROVIDER_TYPES[type].discovery?.contextTokens ?? null;
      const suggested_model = await suggestModel(server);

      let id = '';
      await choices.update((chosen) => {
        const known = providerOn(port, chosen);
        if (known) throw new Refusal('conflict', `This server is already the provider ${known}.`);
        const taken = allProviders(settings, chosen).map((provider) => provider.id);
        id = name.toLowerCase().replaceAll(' ', '-');
        while (taken.includes(id)) id += `-${port}`;
        return {
          ...chosen,
          added: [...addedInForce(settings, chosen), { id, type, port, context_tokens, suggested_model }],
        };
      });
      return { id };
    },

    setContext: (id: string, context_tokens: number | null) =>
      choices.update((chosen) => {
        const added = requireAdded(id, chosen);
        if (!PROVIDER_TYPES[added.type].discovery?.contextTokens)
          throw refuseIssues([{ path: 'context_tokens', message: 'Only Ollama takes this. Set it in the server.' }]);
        return { ...chosen, added: chosen.added.map((one) => (one === added ? { ...one, context_tokens } : one)) };
      }),

    removeProvider: (id: string) =>
      choices.update((chosen) => {
        const added = requireAdded(id, chosen);
        const wasDefault = splitName(chosen.default_model ?? '').id === id;
        return {
          added: chosen.added.filter((one) => one !== added),
          default_model: wasDefault ? null : chosen.default_model,
        };
      }),
  };
}
