import { isBuiltinTool, toolsCountedAs } from '../contract/evidence';
import type { Plan } from '../contract/plan';
import type { Requirements, TaskSpec } from '../contract/task';
import { definitionOf } from '../verify/criteria/registry';
import type { DelegationContext } from './delegation';
import { WORKFLOW_TEMPLATES } from './workflows';

const GROUND_RULE = 'Do the user’s task. Never say that you did something unless a tool call really did it.';

const toolsNeededBy = ({ criteria }: Requirements): string[] =>
  criteria
    .flatMap((criterion) => definitionOf(criterion).tools(criterion))
    .filter(({ use }) => use === 'offered')
    .map(({ name }) => name);

/** The workflow's built-in tools, and those that a criterion needs. `query_table` comes with `read_source`. */
export const builtinToolsFor = (requirements: Requirements): string[] => [
  ...new Set(
    [...WORKFLOW_TEMPLATES[requirements.workflow].tools, ...toolsNeededBy(requirements)]
      .flatMap(toolsCountedAs)
      .filter(isBuiltinTool),
  ),
];

/** A template filled in: the same task always gets the same plan, and no model is asked. */
export function makePlan({ requirements, instructions }: TaskSpec, context: DelegationContext): Plan {
  const { workflow, criteria } = requirements;
  const template = WORKFLOW_TEMPLATES[workflow];
  const rules = new Set([
    GROUND_RULE,
    template.instruction,
    ...criteria.flatMap((criterion) => definitionOf(criterion).instructions(criterion)),
  ]);
  return {
    source: 'template',
    workflow,
    criteria,
    strategy: 'single_executor',
    steps: [...template.steps, ...(criteria.length ? ['Check each criterion against the evidence'] : [])],
    instructions: [[...rules].join(' '), instructions].filter(Boolean).join('\n\n'),
    delegation: context.describe(),
  };
}
