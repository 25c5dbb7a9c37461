import type { StreamEvent } from '../../lib/contract/events';
import type { Task } from '../../lib/contract/task';
import { configFor, EXAMPLE, report, withServer } from './tools';

const [TASKS, STREAMS_PER_TASK] = [50, 4];

/** Every stored event once and in order, and live text that adds up to the beginning of the answer. */
function isWhole(stream: string, task: Task): boolean {
  const events = [...stream.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data!) as StreamEvent);
  const seqs = events.flatMap((event) => ('seq' in event ? event.seq : []));
  const live = events.reduce(
    (text, event) => (event.type === 'answer.delta' ? text.slice(0, event.offset) + event.text : text),
    '',
  );
  return (
    seqs.length === task.last_seq &&
    seqs.every((seq, index) => seq === index + 1) &&
    live !== '' &&
    task.answer!.startsWith(live)
  );
}

export const streams = (modelUrl: string) =>
  withServer(configFor(modelUrl, TASKS), async (server) => {
    async function watchOne(): Promise<boolean[]> {
      const { id } = await server.api('POST', '/api/tasks', { ...EXAMPLE, model: 'bench/talkative' });
      const read = async () => (await fetch(`${server.url}/api/tasks/${id}/events`)).text();
      const received = await Promise.all(Array.from({ length: STREAMS_PER_TASK }, read));
      const task = await server.api('GET', `/api/tasks/${id}`);
      return received.map((stream) => isWhole(stream, task));
    }
    const results = (await Promise.all(Array.from({ length: TASKS }, watchOne))).flat();
    report(
      `Of ${results.length} open streams, those with an event lost or out of order`,
      String(results.filter((whole) => !whole).length),
    );
  });
