// What says which files a model has, and the reading of one that the user wrote.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { describeIssue, StartError } from '../../contract/errors';
import { BUILTIN_JUDGE } from '../../contract/judges';
import { validate } from '../../contract/validate';
import { decodeText } from '../../text/encoding';
import { parseJson } from '../../text/json';
import { messageOf } from '../../text/wording';

const manifestSchema = z.strictObject({
  repository: z.string().regex(/^\w[\w.-]*\/\w[\w.-]*$/, 'This must be owner/name, as on the hub.'),
  revision: z
    .string()
    .regex(/^[\da-f]{40}$/, 'This must be a commit’s 40 hexadecimal digits.')
    // Evidence names the revision, and the stated error rates belong to it.
    .refine((revision) => revision !== BUILTIN_JUDGE.revision, 'This is the revision of Proofrun’s own judge.'),
  licence: z.string(),
  /** What loading it takes. */
  memory_bytes: z.number().optional(),
  files: z
    .array(
      z.strictObject({
        name: z.string().regex(/^\w[\w.-]*$/, 'This must be a file’s name, with no folder.'),
        bytes: z.int().min(0),
        sha256: z.string().regex(/^[\da-f]{64}$/, 'This must be 64 hexadecimal digits.'),
      }),
    )
    .min(1),
});
export type ModelManifest = z.infer<typeof manifestSchema>;
export type PinnedFile = ModelManifest['files'][number];

export function readModelManifest(file: string): ModelManifest {
  try {
    const result = validate(manifestSchema, parseJson(decodeText(readFileSync(file)) ?? ''));
    if (result.issues) throw new Error(describeIssue(result.issues[0]!));
    return result.value;
  } catch (error) {
    throw new StartError(`PROOFRUN_JUDGE_MANIFEST names ${file}, which cannot be used: ${messageOf(error)}`);
  }
}
