// A hosted service on loopback: it wants its key, and quotes one that it refuses.
import { play, type Turn } from './scripted-model';
import { inOrder, jsonAnswer, startWireServer, type Answer } from './wire-server';

export const HOSTED_KEY = 'sk-made-up-for-the-stand-in';

const withKey =
  (answer: Answer): Answer =>
  (response, heard) => {
    const { authorization } = heard.headers;
    const refusal = jsonAnswer({ error: { message: `Incorrect key: ${authorization}` } }, 401);
    return (authorization === `Bearer ${HOSTED_KEY}` ? answer : refusal)(response, heard);
  };

function playing(turn: Turn): Answer {
  return (response) => play(turn, response);
}

export async function startHosted(turns: Turn[], models = ['small']) {
  const server = await startWireServer({
    '/v1/models': withKey(jsonAnswer({ data: models.map((id) => ({ id })) })),
    '/v1/chat/completions': withKey(inOrder(...turns.map(playing))),
  });
  return { ...server, base_url: `${server.url}/v1` };
}

export type HostedServer = Awaited<ReturnType<typeof startHosted>>;
