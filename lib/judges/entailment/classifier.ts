// The entailment model: whether a hypothesis follows from a premise, contradicts it, or neither.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import type * as OnnxRuntime from 'onnxruntime-common';
import { configSchema, debertaModel, distancesFor, WEIGHTS_FILE } from './deberta';
import { Safetensors } from './safetensors';

export type Runtime = Pick<typeof OnnxRuntime, 'InferenceSession' | 'Tensor'>;

/** Probabilities. What they leave of 1 is that of neither. */
export interface Entailment {
  entailment: number;
  contradiction: number;
}

export interface Classifier {
  tokensOf(premise: string, hypothesis: string): number[];
  logitsOf(tokens: number[]): Promise<number[]>;
  classify(premise: string, hypothesis: string): Promise<Entailment>;
  release(): Promise<void>;
}

const EMBEDDINGS = 'deberta.embeddings.word_embeddings.weight';
const MOST_THREADS = 4;

export async function loadClassifier(folder: string, ort: Runtime): Promise<Classifier> {
  const json = async (name: string) =>
    JSON.parse(await readFile(join(folder, name), 'utf8')) as Record<string, unknown>;
  const config = configSchema.parse(await json('config.json'));
  const tokenizer = new Tokenizer(await json('tokenizer.json'), await json('tokenizer_config.json'));
  const [first, separator] = tokenizer.encode('').ids as [number, number];
  const weights = new Safetensors(join(folder, WEIGHTS_FILE));
  const embeddings = weights.find(EMBEDDINGS);
  let session: OnnxRuntime.InferenceSession;
  try {
    session = await ort.InferenceSession.create(debertaModel(weights, config), {
      intraOpNumThreads: Math.min(MOST_THREADS, availableParallelism()),
      extra: {
        session: {
          model_external_initializers_file_folder_path: folder,
          // Threads that spin between two steps would take the cores from the server.
          intra_op: { allow_spinning: '0' },
        },
      },
      logSeverityLevel: 3,
    });
  } catch (error) {
    weights.close();
    throw error;
  }

  /** A text that spells the separator stays a text. */
  const encode = (text: string) =>
    tokenizer.encode(text.replace(/\[(?=[A-Z]{3,4}\])/g, '[ '), { add_special_tokens: false }).ids;

  function tokensOf(premise: string, hypothesis: string): number[] {
    const room = config.max_position_embeddings - 3;
    const claim = encode(hypothesis).slice(0, room - 1);
    return [first, ...encode(premise).slice(0, room - claim.length), separator, ...claim, separator];
  }

  async function logitsOf(tokens: number[]): Promise<number[]> {
    const words = new Float32Array(tokens.length * config.hidden_size);
    for (const [index, token] of tokens.entries())
      words.set(weights.row(embeddings, token), index * config.hidden_size);
    const { rows, pairs } = distancesFor(tokens.length, config);
    const { logits } = await session.run({
      words: new ort.Tensor('float32', words, [tokens.length, config.hidden_size]),
      rows: new ort.Tensor('int64', rows, [rows.length]),
      pairs: new ort.Tensor('int64', pairs, [tokens.length, tokens.length]),
    });
    return [...(logits!.data as Float32Array)];
  }

  return {
    tokensOf,
    logitsOf,
    async classify(premise, hypothesis) {
      const odds = (await logitsOf(tokensOf(premise, hypothesis))).map(Math.exp);
      const sum = odds.reduce((a, b) => a + b);
      const { entailment, contradiction } = config.label2id;
      return { entailment: odds[entailment]! / sum, contradiction: odds[contradiction]! / sum };
    },
    async release() {
      weights.close();
      await session.release();
    },
  };
}
