import { z } from 'zod';
import { filledText } from './fields';

/** An MCP tool is named `server__tool`. Null for any other name. */
export function splitToolName(name: string): { server: string; tool: string } | null {
  const at = name.indexOf('__');
  return at > 0 && at + 2 < name.length ? { server: name.slice(0, at), tool: name.slice(at + 2) } : null;
}

export const toolName = filledText(300);

export const mcpToolName = z
  .string()
  .max(300)
  .refine(splitToolName, 'This must be a tool of an MCP server, named server__tool.');

/** Whether an entry of a task's `tools`, which may be `server__*`, covers a tool. */
export const offers = (entry: string, name: string): boolean =>
  entry === name || entry === `${splitToolName(name)?.server}__*`;

/** A tool is named server__tool, so a server's name must leave no doubt where it ends. */
export const SERVER_NAME = /^[A-Za-z\d.-]+(?:_[A-Za-z\d.-]+)*$/;
export const SERVER_NAME_RULE = 'A name is made of letters, digits, dots, hyphens and single underscores between them.';

const toolSummarySchema = z.object({
  name: z.string(),
  description: z.string(),
  read_only: z.boolean(),
  parameters: z.array(z.string()),
});

const serverStatusSchema = z.object({
  name: z.string(),
  transport: z.enum(['stdio', 'http']),
  local: z.boolean(),
  why: z.string(),
  state: z.enum(['ready', 'starting', 'unavailable']),
  problem: z.string().nullable(),
  needs_sign_in: z.boolean(),
  tools: z.array(toolSummarySchema),
});
export type ServerStatus = z.infer<typeof serverStatusSchema>;

export const listedServerSchema = serverStatusSchema.extend({
  /** Null for a server of the configuration file, whose address may hold a key. */
  added: z.object({ url: z.string(), has_key: z.boolean() }).nullable(),
  signed_in: z.boolean(),
});
export type ListedServer = z.infer<typeof listedServerSchema>;

export const serverListSchema = z.object({ servers: z.array(listedServerSchema) });
export type ServerList = z.infer<typeof serverListSchema>;
