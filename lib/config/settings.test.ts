import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StartError } from '../contract/errors';
import { PROVIDER_TYPES } from '../models/provider-types/registry';
import { tempFolder, writeFiles } from '../testing/product';
import { readAccess, readSettings } from './settings';

function settingsWith(config: object | string, env = {}) {
  const folder = tempFolder();
  writeFiles(folder, { 'config.json': typeof config === 'string' ? config : JSON.stringify(config) });
  return readSettings({ PROOFRUN_CONFIG: join(folder, 'config.json'), ...env }, PROVIDER_TYPES);
}

const provider = (more: object) => ({ providers: [{ id: 'p', type: 'ollama', ...more }] });

test('fills in defaults, in a file with a byte order mark too', () => {
  expect(settingsWith('\ufeff{"limits": {"max_iterations": 3}}')).toMatchObject({
    limits: { max_iterations: 3, timeout_seconds: 300, max_tokens: 200_000 },
    concurrency: 4,
    sourcesDir: join(process.cwd(), '.proofrun', 'sources'),
  });
  expect(settingsWith(provider({ type: 'openai', base_url: 'https://llm.example/v1/' })).providers).toMatchObject([
    { base_url: 'https://llm.example/v1', api_key_env: 'OPENAI_API_KEY' },
  ]);
});

test.each(['/', '/v1', '/v1/', '/api'])('finds Ollama’s own API from an address that ends in %s', (ending) => {
  const { providers } = settingsWith(provider({ base_url: `http://llm.example${ending}` }));
  expect(providers[0]!.base_url).toBe('http://llm.example');
});

test('takes an MCP server’s variables from the environment, as a shell does', () => {
  const mcpServers = { crm: { command: 'node', args: ['${SET}', '${UNSET:-b}', '${EMPTY:-c}', '${EMPTY}'] } };
  expect(settingsWith({ mcpServers }, { SET: 'a', EMPTY: '' }).mcpServers.crm!.args).toEqual(['a', 'b', 'c', '']);
});

test.each([
  ['{"providers": [', /is not valid JSON/],
  ['{\n  "concurrency": 2,\n}', /is not valid JSON: .* on line 3\.$/],
  ['[]', /must be an object/],
  [{ provider: [] }, /no field .provider.*providers/],
  [{ concurrency: 0 }, /concurrency: .*at least 1/],
  [{ limits: { max_tokens: '9' } }, /limits\.max_tokens/],
  [{ default_model: 'none/m' }, /default_model/],
  [{ discovery_ports: [0] }, /discovery_ports\[0\]/],
  [provider({ type: 'other' }), /providers\[0\]\.type: .*ollama/],
  [provider({ type: 'openai-compatible' }), /providers\[0\]\.base_url: This is required/],
  [provider({ base_url: 'llm.example:8000' }), /base_url: .*http/],
  [provider({ base_url: 'https://me:word@llm.example' }), /password/],
  [provider({ api_key_env: 'sk-made-up' }), /not the key/],
  [provider({ id: 'builtin' }), /taken/],
  [
    {
      providers: [
        { id: 'p', type: 'ollama' },
        { id: 'p', type: 'openai' },
      ],
    },
    /providers\[1\]\.id/,
  ],
  [{ mcpServers: { crm: {} } }, /mcpServers\.crm: .*either/],
  [{ mcpServers: { a__b: { command: 'node' } } }, /mcpServers\.a__b/],
  [{ mcpServers: { crm: { command: '${UNSET}' } } }, /UNSET, which is not set/],
])('the configuration %j stops the start', (config, message) => {
  expect(() => settingsWith(config)).toThrow(StartError);
  expect(() => settingsWith(config)).toThrow(message);
});

test('a named configuration must exist', () => {
  expect(() => readSettings({ PROOFRUN_CONFIG: join(tempFolder(), 'none.json') }, PROVIDER_TYPES)).toThrow(
    'does not exist',
  );
});

test('the server is on loopback unless told otherwise', () => {
  expect(readAccess({})).toEqual({ host: '127.0.0.1', port: 3000, publicUrl: null, token: null });
});

test.each([
  [{ PORT: 'http' }, /PORT must be/],
  [{ PORT: '65536' }, /PORT must be/],
  [{ PROOFRUN_HOST: '0.0.0.0' }, /set PROOFRUN_PUBLIC_URL/],
  [{ PROOFRUN_PUBLIC_URL: 'https://proofrun.example' }, /PROOFRUN_TOKEN must be/],
  [{ PROOFRUN_PUBLIC_URL: 'proofrun.example', PROOFRUN_TOKEN: 't' }, /http or https/],
  [{ PROOFRUN_PUBLIC_URL: 'https://proofrun.example/app', PROOFRUN_TOKEN: 't' }, /no path/],
])('the environment %j stops the start', (env, message) => {
  expect(() => readAccess(env)).toThrow(message);
});
