// What the Models page shows of MCP servers, and does with them.
import { Refusal, refuseIssues } from '../../contract/errors';
import type { ListedServer } from '../../contract/mcp';
import type { NewServer, ServerChange, SignInRequest } from '../../contract/mcp-setup';
import { quote } from '../../text/wording';
import type { Servers } from './registry';
import { named, signedOut, without, type Added, type Saved, type SavedServers } from './saved';
import type { McpServer } from './server';
import { statusOf } from './servers';
import { signIns } from './sign-in';

const MAX_ADDED = 100;

const noSuchServer = (name: string) => new Refusal('not_found', `No MCP server is called ${quote(name)}.`);

export function serverSetup(servers: Servers, saved: SavedServers) {
  const signIn = signIns(servers, saved);
  const lockKey = (key: string | null | undefined, url: string) => (key ? saved.keys.lock(key, url) : null);

  async function describe(server: McpServer): Promise<ListedServer> {
    const status = await statusOf(server);
    // Afterwards, because asking the server may show that a sign-in is over.
    const { added, signIns } = await saved.read();
    const { url = '', isAdded } = server.config;
    const has_key = saved.keys.unlock(named(added, server.name)?.lockedKey, url) !== null;
    const signed_in = saved.grants.unlock(named(signIns, server.name)?.lockedGrant, url) !== null;
    return { ...status, added: isAdded ? { url, has_key } : null, signed_in };
  }

  async function requireServer(name: string): Promise<McpServer> {
    const server = (await servers.current()).servers.get(name);
    if (!server) throw noSuchServer(name);
    return server;
  }

  async function requireUrl(name: string): Promise<string> {
    const { url } = (await requireServer(name)).config;
    if (!url) throw new Refusal('conflict', `The MCP server ${name} is a command, and has no sign-in.`);
    return url;
  }

  function requireAdded(name: string, { added }: Saved): Added {
    if (servers.isConfigured(name))
      throw new Refusal('conflict', `The MCP server ${name} is in the configuration file. Change it there.`);
    const server = named(added, name);
    if (!server) throw noSuchServer(name);
    return server;
  }

  return {
    list: async () => Promise.all([...(await servers.current()).servers.values()].map(describe)),

    async test(name: string): Promise<ListedServer> {
      const server = await requireServer(name);
      // A command keeps its state in its process, which a test must not end.
      if (server.config.url) server.reset();
      return describe(server);
    },

    async add({ name, url, key }: NewServer): Promise<{ name: string }> {
      await saved.update((old) => {
        if (servers.isConfigured(name) || named(old.added, name))
          throw refuseIssues([{ path: 'name', message: 'Another MCP server has this name.' }], 'conflict');
        if (old.added.length >= MAX_ADDED)
          throw new Refusal('conflict', `At most ${MAX_ADDED} MCP servers can be added. Remove one first.`);
        return { ...signedOut(old, name), added: [...old.added, { name, url, lockedKey: lockKey(key, url) }] };
      });
      return { name };
    },

    /** A new address drops the key and the sign-in, which were given for the old one. */
    async change(name: string, change: ServerChange): Promise<void> {
      const before = await saved.update((old) => {
        const server = requireAdded(name, old);
        const url = change.url ?? server.url;
        const isMoved = url !== server.url;
        const lockedKey = isMoved || change.key !== undefined ? lockKey(change.key, url) : server.lockedKey;
        const added = old.added.map((one) => (one === server ? { name, url, lockedKey } : one));
        return { ...(isMoved ? signedOut(old, name) : old), added };
      });
      const { url } = requireAdded(name, before);
      await servers.current();
      if (url !== (change.url ?? url)) await signIn.revoke(before, name, url);
    },

    async remove(name: string): Promise<void> {
      const before = await saved.update((old) => {
        requireAdded(name, old);
        return { ...signedOut(old, name), added: without(old.added, name) };
      });
      await servers.current();
      await signIn.revoke(before, name, requireAdded(name, before).url);
    },

    beginSignIn: async (name: string, given: SignInRequest, origin: string) =>
      signIn.begin(name, await requireUrl(name), given, origin),
    finishSignIn: signIn.finish,
    signOut: async (name: string) => signIn.end(name, await requireUrl(name)),
  };
}
