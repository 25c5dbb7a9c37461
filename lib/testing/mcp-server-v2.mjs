// An MCP server made with the 2.x SDK, which speaks revision 2026-07-28 and, unless told not to, the earlier ones.
import { inputRequired, ProtocolError, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

export function currentServer({ names = ['act'], ttlMs = 0 } = {}) {
  const server = new Server({ name: 'current', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })),
    ttlMs,
  }));
  server.setRequestHandler('tools/call', ({ params: { arguments: asked = {} } }, { mcpReq }) => {
    if (asked.code) throw new ProtocolError(asked.code, 'not today');
    if (asked.again) return inputRequired({ requestState: 'half-done' });
    const revision = mcpReq.envelope?.['io.modelcontextprotocol/protocolVersion'] ?? 'earlier';
    const images = asked.image ? [{ type: 'image', mimeType: 'image/png', data: 'A'.repeat(asked.image) }] : [];
    return { content: [...images, { type: 'text', text: revision }] };
  });
  return server;
}

if (process.argv.includes('--stdio'))
  serveStdio(() => currentServer(), { legacy: process.argv.includes('--modern-only') ? 'reject' : 'serve' });
