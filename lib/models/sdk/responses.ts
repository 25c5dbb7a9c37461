// OpenAI's Responses API, which Azure serves too.
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { Model } from '../model';
import { sdkModel } from './model';

export const responsesModel = (model: LanguageModelV3): Model =>
  sdkModel(model, {
    // Strict schemas, the API's default, would make every optional argument required.
    strictTools: false,
    endsWithoutReason: true,
    optionsFor: (effort) => ({
      openai: {
        // Reasoning then comes encrypted, and goes back from our log.
        store: false,
        // The SDK tells a reasoning model by its name, which a deployment or a fine-tuned model need not show.
        ...(effort && { reasoningEffort: effort, forceReasoning: true }),
      },
    }),
  });
