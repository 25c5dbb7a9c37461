// Any server that speaks OpenAI's chat completions. It has no usual address or key.
import { chatCompletionsModel } from '../chat-completions/model';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

const NAMES_BY_OWNER = new Map([
  ['llamacpp', 'llama.cpp'],
  ['organization_owner', 'LM Studio'],
]);

export const openaiCompatible: ProviderDescriptor = {
  name: 'OpenAI-compatible',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  discovery: {
    path: '/v1',
    nameOf: ([first]) => NAMES_BY_OWNER.get(first?.owner ?? '') ?? 'Local server',
    howToGetModels: 'Load one and check again, or type a model’s name.',
  },
  speak: chatCompletionsModel,
};
