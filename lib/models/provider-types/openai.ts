import { chatCompletionsModel } from '../chat-completions/model';
import { connectionOf } from '../sdk/connection';
import { responsesModel } from '../sdk/responses';
import { bearerKey, USUAL_LISTING, type ProviderDescriptor } from './descriptor';

const OWN_URL = 'https://api.openai.com/v1';

export const openai: ProviderDescriptor = {
  name: 'OpenAI',
  defaultUrl: OWN_URL,
  defaultKeyVariable: 'OPENAI_API_KEY',
  hasTwoApis: true,
  keyHeaders: bearerKey,
  listing: USUAL_LISTING,
  async speak(channel) {
    // The newest models refuse tools on chat completions, but that is all that many gateways have.
    const api = channel.provider.api ?? (channel.root === OWN_URL ? 'responses' : 'chat');
    if (api === 'chat') return chatCompletionsModel(channel);
    const { createOpenAI } = await import('@ai-sdk/openai');
    return responsesModel(createOpenAI(connectionOf(channel)).responses(channel.model));
  },
};
