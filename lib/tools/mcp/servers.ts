// The MCP servers of the configuration. A request can only name them, never add one.
import { abortable } from '../../abortable';
import type { Config } from '../../config/schema';
import type { ServerStatus } from '../../contract/mcp';
import { isJsonObject } from '../../text/json';
import type { Tool } from '../tool';
import { offeredSchema } from './offered-schema';
import { McpServer, Unavailable } from './server';
import type { ListedTool } from './tool-list';

/** How long a page or a submission waits for a server that is starting. */
const PATIENCE_MS = 3000;

function toTool(server: McpServer, { name, description, inputSchema, annotations }: ListedTool): Tool {
  const { schema, rules } = offeredSchema(inputSchema ?? {});
  return {
    name: `${server.name}__${name}`,
    description: [description || name, ...rules].join('\n'),
    inputSchema: schema,
    hasEffects: annotations?.readOnlyHint !== true,
    run: (input, signal) => server.call(name, input, signal),
  };
}

export const toolsOf = async (server: McpServer): Promise<Tool[]> =>
  (await server.tools()).map((listed) => toTool(server, listed));

export const localityOf = ({ config }: McpServer) =>
  config.local
    ? { local: true, why: 'the configuration marks it "local": true' }
    : { local: false, why: 'a server can reach anything, and the configuration does not mark it "local": true' };

export async function statusOf(server: McpServer): Promise<ServerStatus> {
  const found = await abortable(toolsOf(server), AbortSignal.timeout(PATIENCE_MS)).catch((error: Error) => error);
  const problem = found instanceof Unavailable ? found.message : null;
  return {
    name: server.name,
    transport: server.config.url ? 'http' : 'stdio',
    ...localityOf(server),
    state: Array.isArray(found) ? 'ready' : problem ? 'unavailable' : 'starting',
    problem,
    needs_sign_in: server.needsSignIn,
    tools: (Array.isArray(found) ? found : []).map(
      ({ name, description, hasEffects, inputSchema: { properties } }) => ({
        name,
        description,
        read_only: !hasEffects,
        parameters: isJsonObject(properties) ? Object.keys(properties) : [],
      }),
    ),
  };
}

export const createServers = (configs: Config['mcpServers']): Map<string, McpServer> =>
  new Map(Object.entries(configs).map(([name, config]) => [name, new McpServer(name, config)]));
