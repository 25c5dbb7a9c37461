// What the Models page sends to add an MCP server, and to sign in to one.
import { z } from 'zod';
import { SERVER_NAME, SERVER_NAME_RULE } from './mcp';

/** The page to which an authorisation server sends the browser back. */
export const SIGNED_IN_PATH = '/models/signed-in';

const addressSchema = z
  .url({ protocol: /^https?$/, error: 'This must be an http or https address.', abort: true })
  .max(2000)
  .refine((url) => !new URL(url).username && !new URL(url).password, 'An address cannot hold a name or password.')
  .overwrite((url) => (URL.canParse(url) ? new URL(url).href : url));

const secretSchema = z
  .string()
  .trim()
  .overwrite((key) => key.replace(/^Bearer\s+/i, ''))
  .max(8192)
  .regex(/^[!-~]+$/, 'This holds a space or a character that cannot be sent, or is empty. Copy it again.');

export const newServerSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .max(64)
    .regex(SERVER_NAME, { error: SERVER_NAME_RULE, abort: true })
    .regex(/^[A-Za-z\d]/, 'A name begins with a letter or a digit.'),
  url: addressSchema,
  key: secretSchema.optional(),
});
export type NewServer = z.infer<typeof newServerSchema>;

export const serverChangeSchema = z.strictObject({
  url: addressSchema.optional(),
  /** Null removes it. */
  key: secretSchema.nullable().optional(),
});
export type ServerChange = z.infer<typeof serverChangeSchema>;

export const signInRequestSchema = z
  .strictObject({ client_id: z.string().trim().min(1).max(2000).optional(), client_secret: secretSchema.optional() })
  .refine(({ client_id, client_secret }) => client_id || !client_secret, {
    path: ['client_id'],
    error: 'A client secret needs its client ID.',
  });
export type SignInRequest = z.infer<typeof signInRequestSchema>;

const parameter = z.string().max(8192).optional();

/** The query that the browser came back with. Servers add parameters of their own, which are dropped. */
export const signInAnswerSchema = z.object({
  state: parameter,
  code: parameter,
  iss: parameter,
  error: parameter,
  error_description: parameter,
});
export type SignInAnswer = z.infer<typeof signInAnswerSchema>;
