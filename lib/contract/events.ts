import { z } from 'zod';
import { outcomeSchema, toolCallSchema } from './evidence';
import { planSchema } from './plan';
import { executionSchema, statusSchema, taskSpecSchema, turnSchema } from './task';
import { verificationSchema } from './verification';

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ seq: z.int(), type: z.literal(type), at: z.iso.datetime(), ...shape });

export const taskEventSchema = z.discriminatedUnion('type', [
  event('task.created', { task: taskSpecSchema }),
  event('plan.recorded', { plan: planSchema }),
  event('attempt.started', { attempt: z.int() }),
  event('model.replied', turnSchema.shape),
  event('tool.started', { call: toolCallSchema }),
  event('tool.finished', { evidence_id: z.string(), outcome: outcomeSchema }),
  event('answer.completed', { attempt: z.int(), answer: z.string() }),
  event('verification.recorded', { verification: verificationSchema }),
  event('recovery.started', { attempt: z.int(), feedback: z.string() }),
  event('task.finished', { status: statusSchema, execution: executionSchema }),
]);
export type TaskEvent = z.infer<typeof taskEventSchema>;

type Unstamped<Event> = Event extends unknown ? Omit<Event, 'seq' | 'at'> : never;
/** An event before the log gives it its place and time. */
export type EventDraft = Unstamped<TaskEvent>;

/** Live text, never stored: the turn's text is now what it was up to `offset`, then `text`. */
export const answerDeltaSchema = z.object({
  type: z.literal('answer.delta'),
  turn: z.int(),
  offset: z.int(),
  text: z.string(),
});
export type AnswerDelta = z.infer<typeof answerDeltaSchema>;

export type StreamEvent = TaskEvent | AnswerDelta;
