// Every Azure resource has an address of its own, and a model is named by its deployment.
import { chatCompletionsModel } from '../chat-completions/model';
import { connectionOf } from '../sdk/connection';
import { responsesModel } from '../sdk/responses';
import { USUAL_LISTING, type ProviderDescriptor } from './descriptor';

export const azure: ProviderDescriptor = {
  name: 'Azure OpenAI',
  defaultKeyVariable: 'AZURE_OPENAI_API_KEY',
  hasTwoApis: true,
  // The portal shows the resource's address without a path.
  completeRoot: (root) => root.replace(/^(\w+:\/\/[^/]+)(?:\/openai)?$/, '$1/openai/v1'),
  keyHeaders: (key) => ({ 'api-key': key }),
  listing: USUAL_LISTING,
  async speak(channel) {
    // The address of one deployment has no Responses API below it.
    const api = channel.provider.api ?? (channel.root.includes('/deployments/') ? 'chat' : 'responses');
    if (api === 'chat') return chatCompletionsModel(channel);
    const { createAzure } = await import('@ai-sdk/azure');
    return responsesModel(createAzure(connectionOf(channel)).responses(channel.model));
  },
};
