// DeBERTa-v3's classifier (He et al., 2021) as an ONNX graph, for one sequence at a time. It is built from the weights
// that the publisher gives, so that no third party's conversion has to be trusted.
import { z } from 'zod';
import { FLOAT, INT64, OnnxGraph } from './onnx-graph';
import type { Safetensors } from './safetensors';

export const WEIGHTS_FILE = 'model.safetensors';

export const configSchema = z.object({
  model_type: z.literal('deberta-v2'),
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  layer_norm_eps: z.number(),
  max_position_embeddings: z.int(),
  position_buckets: z.int(),
  label2id: z.object({ entailment: z.int(), contradiction: z.int() }),
});
export type Config = z.infer<typeof configSchema>;

/** Near distances each have a bucket of their own. Far ones share them, on a logarithmic scale. */
function bucketOf(distance: number, { position_buckets: buckets, max_position_embeddings: longest }: Config): number {
  const near = buckets / 2;
  const size = Math.abs(distance);
  if (size <= near) return distance;
  const far = Math.ceil((Math.log(size / near) / Math.log((longest - 1) / near)) * (near - 1));
  return Math.sign(distance) * (near + far);
}

/** The rows of the table of distances that a sequence uses, and which of them each pair of its tokens does. */
export function distancesFor(length: number, config: Config): { rows: BigInt64Array; pairs: BigInt64Array } {
  const reach = bucketOf(length - 1, config);
  const rows = BigInt64Array.from({ length: 2 * reach + 1 }, (_, row) => BigInt(config.position_buckets - reach + row));
  const falling = BigInt64Array.from({ length: 2 * length - 1 }, (_, at) =>
    BigInt(reach + bucketOf(length - 1 - at, config)),
  );
  const pairs = new BigInt64Array(length * length);
  for (let token = 0; token < length; token++) {
    pairs.set(falling.subarray(length - 1 - token, 2 * length - 1 - token), token * length);
  }
  return { rows, pairs };
}

/** Its inputs are `words`, the tokens' embeddings, and the `rows` and `pairs` of `distancesFor`. It gives `logits`. */
export function debertaModel(weights: Safetensors, config: Config): Uint8Array {
  const { hidden_size: width, num_attention_heads: heads } = config;
  const graph = new OnnxGraph();
  const constant = (name: string) => graph.stored(WEIGHTS_FILE, weights.find(name));
  const dense = (name: string) => {
    const parameters = [constant(`${name}.weight`), constant(`${name}.bias`)];
    return (value: string) => graph.node('Gemm', [value, ...parameters], { transB: { int: 1 } });
  };
  const normalised = (name: string, value: string) =>
    graph.node('LayerNormalization', [value, constant(`${name}.weight`), constant(`${name}.bias`)], {
      epsilon: { float: config.layer_norm_eps },
    });
  const transposed = (value: string, ...order: number[]) => graph.node('Transpose', [value], { perm: { ints: order } });
  const byHead = (value: string) =>
    transposed(graph.node('Reshape', [value, graph.integers(-1, heads, width / heads)]), 1, 0, 2);
  /** The dot product of each row of `a` with each row of `b`, for each head. */
  const products = (a: string, b: string) => graph.node('MatMul', [a, transposed(b, 0, 2, 1)]);
  const firstToken = (value: string) => graph.node('Gather', [value, graph.integers(0)]);

  const rows = graph.input('rows', INT64);
  const pairs = graph.node('Expand', [graph.input('pairs', INT64), graph.integers(heads, 1, 1)]);
  const pairsByKey = transposed(pairs, 0, 2, 1);
  const distances = normalised('deberta.encoder.LayerNorm', constant('deberta.encoder.rel_embeddings.weight'));
  const scale = graph.constant(Float32Array.of(1 / Math.sqrt((3 * width) / heads)), []);

  /** A token attends to another by its content, and by how far each is from the other. */
  function attention(name: string, tokens: string): string {
    const [toQuery, toKey] = [dense(`${name}.query_proj`), dense(`${name}.key_proj`)];
    const [queries, keys] = [byHead(toQuery(tokens)), byHead(toKey(tokens))];
    const used = (value: string) => graph.node('Gather', [byHead(value), rows], { axis: { int: 1 } });
    const pick = (scores: string, indexes: string) =>
      graph.node('GatherElements', [scores, indexes], { axis: { int: 2 } });
    const toDistance = pick(products(queries, used(toKey(distances))), pairs);
    const fromDistance = transposed(pick(products(keys, used(toQuery(distances))), pairsByKey), 0, 2, 1);
    const scores = graph.node('Add', [graph.node('Add', [products(queries, keys), toDistance]), fromDistance]);
    const shares = graph.node('Softmax', [graph.node('Mul', [scores, scale])]);
    const mixed = graph.node('MatMul', [shares, byHead(dense(`${name}.value_proj`)(tokens))]);
    return graph.node('Reshape', [transposed(mixed, 1, 0, 2), graph.integers(-1, width)]);
  }

  const added = (name: string, change: string, tokens: string) =>
    normalised(`${name}.LayerNorm`, graph.node('Add', [dense(`${name}.dense`)(change), tokens]));

  let tokens = normalised('deberta.embeddings.LayerNorm', graph.input('words', FLOAT));
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `deberta.encoder.layer.${layer}`;
    // The classifier reads only the first token, so the last layer need not finish the others.
    const needed = layer === config.num_hidden_layers - 1 ? firstToken : (value: string) => value;
    tokens = added(`${name}.attention.output`, needed(attention(`${name}.attention.self`, tokens)), needed(tokens));
    tokens = added(`${name}.output`, graph.node('Gelu', [dense(`${name}.intermediate.dense`)(tokens)]), tokens);
  }
  graph.output('logits', dense('classifier')(graph.node('Gelu', [dense('pooler.dense')(tokens)])));
  return graph.toModel();
}
