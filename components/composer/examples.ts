import type { TaskRequestInput } from '@/lib/api/task-request';
import type { Status } from '@/lib/contract/task';
import { listed } from '@/lib/text/wording';

export interface Example {
  title: string;
  /** How it ends with the built-in rules, which a test holds it to. */
  ends: Status;
  request: TaskRequestInput;
}

const calculation = (message: string): TaskRequestInput => ({
  message,
  requirements: {
    workflow: 'calculation',
    criteria: [{ kind: 'calculation_matches', value: '576', conclusion: true }],
  },
});

export const EXAMPLES: Example[] = [
  {
    title: 'A checked calculation',
    ends: 'verified',
    request: calculation('Calculate (128+64)*3 using the calculator'),
  },
  {
    title: 'Forgotten brackets (fails)',
    ends: 'verification_failed',
    request: calculation('Calculate 128+64*3 using the calculator'),
  },
  {
    title: 'Read and cite a file',
    ends: 'verified',
    request: {
      message: 'Read q3-report.md and say what it reports.',
      requirements: {
        workflow: 'research',
        criteria: [{ kind: 'source_read', value: 'q3-report.md', complete: true }],
      },
    },
  },
  { title: 'No criteria', ends: 'unverified', request: { message: 'What is 15% of 240?' } },
];

export const summaryRequest = (paths: string[]): TaskRequestInput => ({
  message: `Read ${listed(paths, Infinity)}, and summarise ${paths.length > 1 ? 'them' : 'it'} with the main figures.`,
  requirements: {
    workflow: 'research',
    criteria: [...paths.map((value) => ({ kind: 'source_read' as const, value })), { kind: 'numbers_supported' }],
  },
});
