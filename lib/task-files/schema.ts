import { z } from 'zod';
import { suiteRequestSchema } from '../api/suite-request';
import { taskRequestSchema } from '../api/task-request';

/** The JSON Schema of a task file, for editors. */
export function taskFileJsonSchema(): object {
  const task = taskRequestSchema.extend({ $schema: z.string().optional() });
  const tasks = z.array(task).min(1);
  const suite = z.strictObject({ ...suiteRequestSchema.shape, tasks, $schema: z.string().optional() });
  const { $schema, ...body } = z.toJSONSchema(z.union([task, suite, tasks]), {
    // The draft that editors support in full.
    target: 'draft-7',
    io: 'input',
    reused: 'ref',
    unrepresentable: 'any',
  });
  return { $schema, title: 'Proofrun task file', description: 'A task, a suite, or a list of tasks.', ...body };
}
