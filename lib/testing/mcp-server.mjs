// An MCP server that misbehaves on request: `act` does what its arguments say.
import { appendFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const TOOLS = ['act', 'look', 'notes.add', 'notes_add'].map((name) => ({
  name,
  inputSchema: { type: 'object' },
  annotations: { readOnlyHint: name === 'look' },
}));

export function unrulyServer() {
  const server = new Server({ name: 'unruly', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const at = Number(params?.cursor ?? 0);
    return { tools: [TOOLS[at]], nextCursor: TOOLS[at + 1] && String(at + 1) };
  });
  server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: asked = {} } }) => {
    if (asked.log) appendFileSync(asked.log, `${name}\n`);
    if (asked.wait) return new Promise((resolve) => setTimeout(resolve, asked.wait, asked.reply));
    if (asked.die) process.stderr.write(`out of paper, with ${process.env.SECRET}\n`, () => process.exit(1));
    if (asked.die || asked.hang) return new Promise(() => {});
    if (asked.code) throw Object.assign(new Error('not today'), { code: asked.code });
    if (asked.bytes) return { content: [{ type: 'text', text: 'é'.repeat(asked.bytes / 2) }] };
    return asked.reply ?? { content: [], structuredContent: { pid: process.pid, env: process.env } };
  });
  return server;
}

if (process.argv.includes('--stdio')) {
  console.log('a banner that is no JSON');
  await unrulyServer().connect(new StdioServerTransport());
}
