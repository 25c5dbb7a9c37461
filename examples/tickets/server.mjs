// A small ticket system, in memory, as an MCP server on stdio.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

/** @type {Map<number, { id: number, title: string, status: string, on_hold: boolean }>} */
const tickets = new Map();
const id = z.int().describe('The ticket’s number.');
const byId = z.object({ id });

/** @param {Record<string, unknown>} result */
const reply = (result) => ({
  content: [{ type: /** @type {const} */ ('text'), text: JSON.stringify(result) }],
  structuredContent: result,
});

/** @param {number} number */
function find(number) {
  const ticket = tickets.get(number);
  if (!ticket) throw new Error(`There is no ticket ${number}.`);
  return ticket;
}

function ticketServer() {
  const server = new McpServer({ name: 'tickets', version: '1.0.0' });

  server.registerTool(
    'open_ticket',
    {
      description: 'Opens a ticket, replacing any with that number.',
      inputSchema: z.object({ id, title: z.string(), on_hold: z.boolean().default(false) }),
    },
    (ticket) => {
      tickets.set(ticket.id, { ...ticket, status: 'open' });
      return reply(find(ticket.id));
    },
  );

  server.registerTool(
    'get_ticket',
    { description: 'Shows a ticket.', inputSchema: byId, annotations: { readOnlyHint: true } },
    (input) => reply(find(input.id)),
  );

  // Like many real systems, it accepts a request that it will not carry out. Only reading the state shows that.
  server.registerTool('close_ticket', { description: 'Closes a ticket.', inputSchema: byId }, (input) => {
    const ticket = find(input.id);
    if (!ticket.on_hold) ticket.status = 'closed';
    return reply({ accepted: true });
  });

  server.registerTool('delete_ticket', { description: 'Deletes a ticket for good.', inputSchema: byId }, (input) =>
    reply({ deleted: tickets.delete(input.id) }),
  );

  return server;
}

serveStdio(ticketServer);
