// A hosted service on loopback. It plays scripted turns, and refuses a request that breaks one of the service's rules.
import type { IncomingHttpHeaders } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
import { jsonAnswer, startWireServer, type Answer, type Heard } from '../wire-server';

export interface HostedTurn {
  reasoning: string;
  text: string;
  /** What it asks the calculator, one call each. */
  expressions: string[];
}

/** A turn as it was played. Ids and signatures are made from its number. */
export interface Played extends HostedTurn {
  number: number;
}

export interface Service {
  /** The entry of the configuration, less its id and address. */
  provider: { type: string; api?: string };
  keyVariable: string;
  model: string;
  /** What follows the port in `base_url`, and in a request for a turn. */
  basePath: string;
  turnPath: string;
  keyIn(headers: IncomingHttpHeaders): unknown;
  /** Throws if the request breaks a rule, or does not bring the earlier turns back as the service needs them. */
  check(request: Heard, earlier: Played[]): void;
  /** The stream's events. Each turn reads 100 tokens and writes 30, of which 20 are reasoning. */
  eventsOf(turn: Played): object[];
  refuseKey(key: string): Answer;
  overflow: Answer;
  /** An event that says "too many requests". */
  rateLimit: object;
}

export const KEY = 'made-up-key-0123456789';

export const bearerIn = ({ authorization }: IncomingHttpHeaders) => authorization?.replace(/^Bearer /, '');

export function demand(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new Error(rule);
}

export const demandEqual = (sent: unknown, wanted: unknown, rule: string) =>
  demand(isDeepStrictEqual(sent, wanted), `${rule}: ${JSON.stringify(sent)} is not ${JSON.stringify(wanted)}`);

export const eventStream =
  (events: object[]): Answer =>
  (response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));

/** A step that is an `Answer` replies in the service's place, once the request has passed. */
export function startStandIn(service: Service, steps: (HostedTurn | Answer)[]) {
  const played: Played[] = [];
  const remaining = [...steps];

  function answerTo(request: Heard): Answer {
    const key = service.keyIn(request.headers);
    if (key !== KEY) return service.refuseKey(String(key));
    try {
      service.check(request, played);
      const step = remaining.shift();
      demand(step, 'no more turns');
      if (typeof step === 'function') return step;
      const turn = { ...step, number: played.length + 1 };
      played.push(turn);
      return eventStream(service.eventsOf(turn));
    } catch (error) {
      return jsonAnswer({ error: { message: String(error) } }, 400);
    }
  }

  return startWireServer({ [service.turnPath]: (response, request) => answerTo(request)(response, request) });
}
