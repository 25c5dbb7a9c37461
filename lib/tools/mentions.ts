import type { TaskSpec } from '../contract/task';
import type { ToolUse } from '../verify/criteria/definition';
import { definitionOf } from '../verify/criteria/registry';

export type ToolSpec = Pick<TaskSpec, 'requirements' | 'tools' | 'setup'>;

/** A tool that a request names or needs, and where in the request. */
export interface Mention extends ToolUse {
  path: string;
}

export function mentionsIn({ requirements, tools, setup }: ToolSpec): Mention[] {
  return [
    ...requirements.criteria.flatMap((criterion, index) =>
      definitionOf(criterion)
        .tools(criterion)
        .map((tool) => ({ ...tool, path: `requirements.criteria[${index}].value` })),
    ),
    ...tools.map((name, index): Mention => ({ path: `tools[${index}]`, name, use: 'offered' })),
    ...setup.map(({ tool }, index): Mention => ({ path: `setup[${index}].tool`, name: tool, use: 'runner' })),
  ];
}
