// A run that sets a server's state up, or is judged by it, must have that server to itself.
import { splitToolName } from '../contract/mcp';
import type { NewLane } from '../store/suite-ledger';
import { mentionsIn, type ToolSpec } from '../tools/mentions';
import { definitionOf } from '../verify/criteria/registry';

const serversOf = (tools: string[]) => tools.flatMap((tool) => splitToolName(tool)?.server ?? []);

function statefulTools({ setup, requirements }: ToolSpec): string[] {
  const probes = requirements.criteria.flatMap((criterion) => definitionOf(criterion).probes(criterion));
  return [...setup, ...probes].map(({ tool }) => tool);
}

const callableTools = (spec: ToolSpec) => [
  ...statefulTools(spec),
  ...mentionsIn(spec).flatMap(({ name, use }) => (use === 'counted' ? [] : name)),
];

/**
 * Groups the tasks that must go one at a time. A task that can only call such a server is among them, since it could do
 * another run's work. One that uses two such servers joins their lanes.
 */
export function lanesOf(specs: ToolSpec[]): NewLane[] {
  const stateful = new Set(specs.flatMap((spec) => serversOf(statefulTools(spec))));
  if (!stateful.size) return [];
  const used = specs.map((spec) => serversOf(callableTools(spec)).filter((server) => stateful.has(server)));

  let groups: string[][] = [];
  for (const servers of used.filter(({ length }) => length)) {
    const joined = groups.filter((group) => servers.some((server) => group.includes(server)));
    groups = [...groups.filter((group) => !joined.includes(group)), [...new Set([...joined.flat(), ...servers])]];
  }
  return groups.map((group) => ({
    servers: group.toSorted(),
    tasks: used.flatMap((servers, task) => (servers.some((server) => group.includes(server)) ? task : [])),
  }));
}
