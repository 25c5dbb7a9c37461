'use client';

import { Check, Globe, Laptop, LoaderCircle, Plug, TriangleAlert } from 'lucide-react';
import { useMcpServers } from '@/lib/client/tools';
import type { ServerStatus } from '@/lib/contract/mcp';
import { counted, shorten } from '@/lib/text/wording';
import { Fold } from '../ui/fold';
import { Section, Tag } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Notice } from '../ui/states';
import { Badge } from '../verdict/badges';
import { CautionNote } from '../verdict/parts';

const STATES = {
  ready: (
    <Badge icon={Check} tone="neutral">
      Reachable
    </Badge>
  ),
  starting: (
    <Badge icon={LoaderCircle} tone="neutral">
      Starting
    </Badge>
  ),
  unavailable: (
    <Badge icon={TriangleAlert} tone="caution">
      Not reachable
    </Badge>
  ),
};

export const NoServers = () => (
  <Notice
    icon={Plug}
    title="No MCP servers"
    advice="To let tasks act on other systems, add a server under mcpServers in proofrun.config.json, and restart."
  />
);

function Server({ server: { name, transport, local, why, state, problem, tools } }: { server: ServerStatus }) {
  return (
    <li className="card divide-y overflow-hidden">
      <div className="space-y-2 p-4">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="font-medium">{name}</h3>
          <span className="text-[13px] text-muted">{transport}</span>
          <Badge icon={local ? Laptop : Globe} tone="neutral">
            {local ? 'Local' : 'Remote'}
          </Badge>
          {STATES[state]}
        </div>
        <p className="text-[13px] text-muted">
          {local ? 'Local' : 'Remote'}, because {why}.
        </p>
        {problem && <CautionNote>{problem}</CautionNote>}
      </div>
      {state === 'ready' && (
        <Fold title={counted(tools.length, 'tool')}>
          {tools.map((tool) => (
            <div key={tool.name} className="text-[13px]">
              <p className="flex flex-wrap items-center gap-2 font-medium">
                {tool.name} <Tag>{tool.read_only ? 'only reads' : 'can change things'}</Tag>
              </p>
              <p className="text-muted">{shorten(tool.description, 400)}</p>
            </div>
          ))}
        </Fold>
      )}
    </li>
  );
}

export function McpServers() {
  return (
    <Section title="MCP servers">
      <Loaded query={useMcpServers()} what="the MCP servers">
        {({ servers }) =>
          servers.length ? (
            <ul className="space-y-3">
              {servers.map((server) => (
                <Server key={server.name} server={server} />
              ))}
            </ul>
          ) : (
            <div className="card">
              <NoServers />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
