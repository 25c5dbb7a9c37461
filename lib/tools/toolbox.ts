import { abortable } from '../abortable';
import type { Config } from '../config/schema';
import { halt } from '../contract/endings';
import type { Issue } from '../contract/errors';
import { BUILTIN_TOOLS, isBuiltinTool } from '../contract/evidence';
import { offers, splitToolName, type ServerStatus } from '../contract/mcp';
import { describeLeak } from '../contract/models';
import type { Sources } from '../sources/sources';
import { didYouMean, quote } from '../text/wording';
import { BUILTINS } from './builtins';
import { Unavailable, type McpServer } from './mcp/server';
import { createServers, localityOf, statusOf, toolsOf } from './mcp/servers';
import { mentionsIn, type Mention, type ToolSpec } from './mentions';
import { taskTools, type TaskTools } from './task-tools';
import type { Tool } from './tool';

const noSuchTool = (name: string, names: readonly string[]) =>
  `There is no tool ${quote(name)}.${didYouMean(name, names)}`;

const isWildcard = ({ path, name }: Mention) => path.startsWith('tools') && splitToolName(name)?.tool === '*';

const exists = (mention: Mention, names: string[]) => isWildcard(mention) || names.includes(mention.name);

export function createToolbox(sources: Sources, configs: Config['mcpServers']) {
  const servers = createServers(configs);
  const serverOf = (name: string) => servers.get(splitToolName(name)?.server ?? '');
  const serversOf = (mentions: Mention[]) => [...new Set(mentions.flatMap(({ name }) => serverOf(name) ?? []))];

  function unknownName(name: string): string {
    const server = splitToolName(name)?.server;
    if (server) return `No MCP server is called ${quote(server)}.${didYouMean(server, servers.keys())}`;
    return noSuchTool(name, BUILTIN_TOOLS) + (servers.size ? ' A tool of an MCP server is named server__tool.' : '');
  }

  const privacyIssues = (spec: ToolSpec): Issue[] =>
    mentionsIn(spec).flatMap(({ path, name, use }) => {
      const server = use === 'counted' ? undefined : serverOf(name);
      return server && !localityOf(server).local
        ? [{ path, message: describeLeak(`the MCP server ${server.name}`, localityOf(server)) }]
        : [];
    });

  return {
    privacyIssues,

    /** Finds the names that are wrong, asking each server once. One that cannot be asked gets the benefit of the doubt. */
    nameChecker() {
      const asked = new Map<McpServer, Promise<ServerStatus>>();
      const ask = (server: McpServer) => asked.get(server) ?? asked.set(server, statusOf(server)).get(server)!;
      return async (spec: ToolSpec): Promise<Issue[]> => {
        const mentions = mentionsIn(spec).filter(({ name }) => !isBuiltinTool(name));
        const statuses = await Promise.all(serversOf(mentions).map(ask));
        return mentions.flatMap((mention) => {
          const { path, name } = mention;
          const status = statuses.find((one) => one.name === splitToolName(name)?.server);
          if (!status) return [{ path, message: unknownName(name) }];
          const names = status.tools.map((tool) => tool.name);
          return status.state !== 'ready' || exists(mention, names) ? [] : [{ path, message: noSuchTool(name, names) }];
        });
      };
    },

    /** Opens a task's tools, and starts the servers that it names. Throws a Halt if one cannot be used. */
    async open(spec: ToolSpec, builtinNames: string[], signal: AbortSignal): Promise<TaskTools> {
      const [leak] = spec.requirements.privacy === 'local_only' ? privacyIssues(spec) : [];
      if (leak) throw halt('privacy_violation', leak.message);

      // Also those that are only counted: a misspelt name would count nothing, and pass.
      const mentions = mentionsIn(spec).filter(({ name }) => !isBuiltinTool(name));
      const lists = await abortable(Promise.all(serversOf(mentions).map(toolsOf)), signal).catch((error: unknown) => {
        throw error instanceof Unavailable ? halt('tool_unavailable', error.message) : error;
      });
      const named = lists.flat();
      const names = named.map(({ name }) => name);
      const missing = mentions.find((mention) => !serverOf(mention.name) || !exists(mention, names));
      if (missing) throw halt('tool_unavailable', noSuchTool(missing.name, names));

      const isOffered = ({ name }: Tool) =>
        mentions.some((mention) => mention.use === 'offered' && offers(mention.name, name));
      const builtins = Object.values(BUILTINS)
        .filter(({ name }) => builtinNames.includes(name))
        .map((builtin) => builtin.open({ sources }));
      return taskTools([...builtins, ...named.filter(isOffered)], named);
    },

    servers: () => Promise.all([...servers.values()].map(statusOf)),
    stop: async () => void (await Promise.all([...servers.values()].map((server) => server.stop()))),
  };
}

export type Toolbox = ReturnType<typeof createToolbox>;
