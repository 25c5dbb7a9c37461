import type { Issue } from '../contract/errors';
import type { TaskSpec } from '../contract/task';
import type { Sources } from '../sources/sources';
import { didYouMean, quote } from '../text/wording';
import { calculator } from './calculator/calculator';
import { sourceTools } from './source-tools';
import type { Tool } from './tool';
import { writeDocument } from './write-document';

export function createToolbox(sources: Sources) {
  const builtins = [calculator, ...sourceTools(sources), writeDocument];
  const names = builtins.map(({ name }) => name);
  return {
    offer: (wanted: string[]): Tool[] => builtins.filter(({ name }) => wanted.includes(name)),

    nameIssues: ({ requirements }: Pick<TaskSpec, 'requirements'>): Issue[] =>
      requirements.criteria.flatMap((criterion, index) =>
        criterion.kind === 'tool_succeeded' && !names.includes(criterion.value)
          ? [
              {
                path: `requirements.criteria[${index}].value`,
                message: `There is no tool ${quote(criterion.value)}.${didYouMean(criterion.value, names)}`,
              },
            ]
          : [],
      ),
  };
}

export type Toolbox = ReturnType<typeof createToolbox>;
