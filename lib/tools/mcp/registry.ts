// Every MCP server: those of the configuration file, and those that were added in the browser.
import pLimit from 'p-limit';
import { DEFAULT_MCP_TIMEOUT_SECONDS, type Config, type McpServerConfig } from '../../config/schema';
import { named, type Saved, type SavedServers } from './saved';
import { SavedCredentials } from './saved-credentials';
import { McpServer } from './server';

export function createServers(configs: Config['mcpServers'], savedServers: SavedServers) {
  const servers = new Map<string, McpServer>();
  const credentials = new Map<string, SavedCredentials>();
  /** The key and sign-in with which each server was last seen. */
  const identities = new WeakMap<McpServer, string>();
  const isConfigured = (name: string) => Object.hasOwn(configs, name);
  // Otherwise an older reading of the database could be applied after a newer one.
  const inTurn = pLimit(1);

  function create(name: string, config: McpServerConfig): void {
    if (config.url) credentials.set(name, new SavedCredentials(name, config.url, savedServers));
    servers.set(name, new McpServer(name, config, credentials.get(name)));
  }

  function follow({ added, signIns }: Saved): void {
    for (const [name, server] of servers) {
      if (isConfigured(name) || named(added, name)?.url === server.config.url) continue;
      servers.delete(name);
      credentials.delete(name);
      server.withdraw(`The MCP server ${name} was removed, or its address was changed.`);
    }
    for (const { name, url } of added) {
      if (!servers.has(name)) create(name, { url, timeout_seconds: DEFAULT_MCP_TIMEOUT_SECONDS, isAdded: true });
    }
    // A session, and its list of tools, belong to whoever opened it.
    for (const [name, server] of servers) {
      const identity = JSON.stringify([named(added, name)?.lockedKey, named(signIns, name)?.id]);
      if (server.config.url && identity !== (identities.get(server) ?? identity)) server.reset();
      identities.set(server, identity);
    }
  }

  /** The servers as the database has them now. */
  const current = () =>
    inTurn(async () => {
      const saved = await savedServers.read();
      follow(saved);
      return { saved, servers: new Map(servers) };
    });

  for (const [name, config] of Object.entries(configs)) create(name, config);

  return {
    current,
    isConfigured,

    /** Asks the database only if it can say something of one of these names. */
    async including(names: string[]): Promise<ReadonlyMap<string, McpServer>> {
      const areCommands = names.every((name) => isConfigured(name) && !configs[name]?.url);
      return areCommands ? servers : (await current()).servers;
    },

    async stop(): Promise<void> {
      await Promise.all([...servers.values()].map((server) => server.stop()));
      await Promise.all([...credentials.values()].map((one) => one.idle()));
    },
  };
}

export type Servers = ReturnType<typeof createServers>;
