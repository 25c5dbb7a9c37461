// OpenAI's Responses API, which Azure serves too.
import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { Block, Replay } from '../../contract/events';
import { isJsonObject } from '../../text/json';
import type { Model } from '../model';
import { sdkModel } from './model';

const isEncrypted = ({ data = {} }: Block) =>
  Object.values(data).some((fields) => isJsonObject(fields) && fields.reasoningEncryptedContent);

/** Nothing is stored, so reasoning that came only as an id cannot go back, nor can the ids that are bound to it. */
function replayOf(blocks: Block[]): Replay {
  if (blocks.some(isEncrypted) || blocks.every(({ type }) => type !== 'reasoning')) return { blocks };
  return {
    blocks: blocks.flatMap((block): Block[] => {
      if (block.type === 'call') return [block];
      return block.type === 'text' ? [{ type: 'text', text: block.text }] : [];
    }),
  };
}

export const responsesModel = (model: LanguageModelV3): Model =>
  sdkModel(model, {
    // Strict schemas, the API's default, would make every optional argument required.
    strictTools: false,
    endsWithoutReason: true,
    replayOf,
    optionsFor: (effort) => ({
      openai: {
        // Reasoning then comes encrypted, and goes back from our log.
        store: false,
        // The SDK tells a reasoning model by its name, which a deployment or a fine-tuned model need not show.
        ...(effort && { reasoningEffort: effort, forceReasoning: true }),
      },
    }),
  });
