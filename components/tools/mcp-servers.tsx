'use client';

import { Plug } from 'lucide-react';
import { useMcpServers } from '@/lib/client/tools';
import { Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/states';
import { ServerCard } from './server-card';
import { AddServer } from './server-dialogs';

export const NoServers = () => (
  <Notice
    icon={Plug}
    title="No MCP servers"
    advice="To let tasks act on other systems, add a server on the Models page."
  />
);

export function McpServers() {
  return (
    <Section title="MCP servers" aside={<AddServer />}>
      <Loaded query={useMcpServers()} what="the MCP servers">
        {({ servers }) =>
          servers.length ? (
            <ul className="space-y-3">
              {servers.map((server) => (
                <ServerCard key={server.name} server={server} />
              ))}
            </ul>
          ) : (
            <div className="card">
              <Notice
                icon={Plug}
                title="No MCP servers"
                advice="To let tasks act on other systems, add a server by its address. One that is started by a command goes under mcpServers in proofrun.config.json."
              />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
