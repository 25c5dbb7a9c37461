// Gathers a turn's blocks in the order in which they began, each with the provider's own data.
import type { LanguageModelV3StreamPart, SharedV3ProviderMetadata } from '@ai-sdk/provider';
import type { Block } from '../../contract/events';
import type { JsonObject } from '../../text/json';
import type { ModelCall } from '../model';

interface Gathered {
  type: Block['type'];
  text: string;
  metadata?: SharedV3ProviderMetadata;
  call?: ModelCall;
}

/** As the log will hold it, without fields that are undefined. */
export const asData = (metadata: object | undefined): JsonObject | undefined =>
  metadata && JSON.parse(JSON.stringify(metadata));

export class Blocks {
  private readonly all: Gathered[] = [];
  /** An id can be used again once its block has ended. */
  private readonly open = new Map<string, Gathered>();

  hear(chunk: LanguageModelV3StreamPart): void {
    switch (chunk.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        return this.extend('text', chunk);
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        return this.extend('reasoning', chunk);
      case 'tool-input-start':
      case 'tool-input-delta':
        return this.extend('call', chunk);
      case 'tool-call': {
        const block = this.blockOf('call', chunk.toolCallId, chunk.providerMetadata);
        // Some packages put {} in the place of broken arguments, and the tool would then run without any.
        const written = chunk.input === '{}' && block.text.trim() ? block.text : chunk.input;
        block.call = { id: chunk.toolCallId, name: chunk.toolName, arguments: written };
        this.open.delete(`call ${chunk.toolCallId}`);
      }
    }
  }

  private blockOf(type: Block['type'], id: string, metadata: SharedV3ProviderMetadata = {}): Gathered {
    const key = `${type} ${id}`;
    let block = this.open.get(key);
    if (!block) {
      block = { type, text: '' };
      this.open.set(key, block);
      this.all.push(block);
    }
    for (const [provider, fields] of Object.entries(metadata))
      block.metadata = { ...block.metadata, [provider]: { ...block.metadata?.[provider], ...fields } };
    return block;
  }

  private extend(
    type: Block['type'],
    chunk: { type: string; id: string; delta?: string; providerMetadata?: SharedV3ProviderMetadata },
  ): void {
    this.blockOf(type, chunk.id, chunk.providerMetadata).text += chunk.delta ?? '';
    if (chunk.type.endsWith('-end')) this.open.delete(`${type} ${chunk.id}`);
  }

  get calls(): ModelCall[] {
    return this.all.flatMap(({ call }) => call ?? []);
  }

  get hasUnfinishedCall(): boolean {
    return this.all.some(({ type, call }) => type === 'call' && !call);
  }

  get blocks(): Block[] {
    return this.all.map(({ type, text, metadata }) => ({
      ...(type === 'call' ? { type } : { type, text }),
      ...(metadata && { data: asData(metadata) }),
    }));
  }
}
