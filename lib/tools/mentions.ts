import type { TaskSpec } from '../contract/task';

export type ToolSpec = Pick<TaskSpec, 'requirements' | 'tools' | 'setup'>;

/** A tool's name in a request. */
export interface Mention {
  path: string;
  name: string;
  /** The model may call it; the runner calls it; or it is only counted. */
  use: 'offered' | 'runner' | 'counted';
}

const CRITERION_USES = { tool_succeeded: 'offered', state_matches: 'runner', tool_calls_at_most: 'counted' } as const;

export function mentionsIn({ requirements, tools, setup }: ToolSpec): Mention[] {
  return [
    ...requirements.criteria.flatMap((criterion, index): Mention[] => {
      if (
        criterion.kind !== 'tool_succeeded' &&
        criterion.kind !== 'state_matches' &&
        criterion.kind !== 'tool_calls_at_most'
      )
        return [];
      return [
        { path: `requirements.criteria[${index}].value`, name: criterion.value, use: CRITERION_USES[criterion.kind] },
      ];
    }),
    ...tools.map((name, index): Mention => ({ path: `tools[${index}]`, name, use: 'offered' })),
    ...setup.map(({ tool }, index): Mention => ({ path: `setup[${index}].tool`, name: tool, use: 'runner' })),
  ];
}
