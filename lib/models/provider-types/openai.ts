import { chatCompletionsModel } from '../chat-completions/model';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

export const openai: ProviderDescriptor = {
  name: 'OpenAI',
  defaultUrl: 'https://api.openai.com/v1',
  defaultKeyVariable: 'OPENAI_API_KEY',
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  speak: chatCompletionsModel,
};
