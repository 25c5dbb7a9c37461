import { INVALID_PARAMS, ProtocolError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { jsonObject } from '../../contract/fields';
import type { JsonObject } from '../../text/json';
import { wasCut } from './message-buffer';

const listedToolSchema = z.object({
  name: z.string(),
  description: z.string().nullish(),
  inputSchema: jsonObject.nullish(),
  annotations: z.object({ readOnlyHint: z.boolean().nullish() }).nullish(),
  execution: z.object({ taskSupport: z.string().nullish() }).nullish(),
});
export type ListedTool = z.infer<typeof listedToolSchema>;

const pageSchema = z.object({
  tools: z.array(listedToolSchema),
  nextCursor: z.string().nullish(),
  ttlMs: z.number().optional().catch(undefined),
});

const MAX_PAGES = 1000;

export interface ToolList {
  tools: ListedTool[];
  /** How long the server says that the list holds: the least of its pages. */
  ttlMs?: number;
}

type ReadPage = (cursor: string | undefined) => Promise<JsonObject>;

export async function listTools(readPage: ReadPage): Promise<ToolList> {
  const tools = new Map<string, ListedTool>();
  let ttlMs: number | undefined;
  let cursor: string | undefined;
  for (let count = 0; count < MAX_PAGES; count++) {
    const reply = await readPage(cursor).catch((error: unknown) => {
      if (cursor === '' && error instanceof ProtocolError && error.code === INVALID_PARAMS) return { tools: [] };
      throw error;
    });
    if (wasCut(reply)) throw new Error('a page of its list of tools is too long');
    const page = pageSchema.parse(reply);
    const isNew = page.tools.some(({ name }) => !tools.has(name));
    for (const tool of page.tools) tools.set(tool.name, tool);
    if (page.ttlMs !== undefined) ttlMs = Math.min(page.ttlMs, ttlMs ?? Infinity);
    // An empty cursor is a cursor. Some servers mean it as the end, and refuse it or give their first page again.
    const hasStartedOver = cursor === '' && page.tools.length > 0 && !isNew;
    const isStuck = cursor === '' && page.nextCursor === '' && !isNew;
    if (typeof page.nextCursor !== 'string' || hasStartedOver || isStuck)
      return { tools: [...tools.values()].filter(takesPlainCalls), ttlMs };
    cursor = page.nextCursor;
  }
  throw new Error('its list of tools does not end');
}

/** A tool that runs only as a background task of the protocol refuses every plain call. */
const takesPlainCalls = (tool: ListedTool): boolean => tool.execution?.taskSupport !== 'required';
