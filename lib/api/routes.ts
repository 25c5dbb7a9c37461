// Every route of the API, for the OpenAPI document. A test holds this list against the route files.
import { z } from 'zod';
import { answerDeltaSchema, taskEventSchema } from '../contract/events';
import { statsSchema, taskPageSchema, taskQuerySchema, threadSchema } from '../contract/history';
import { judgeStatusSchema } from '../contract/judges';
import { listedServerSchema, serverListSchema } from '../contract/mcp';
import { newServerSchema, serverChangeSchema, signInAnswerSchema, signInRequestSchema } from '../contract/mcp-setup';
import {
  discoverySchema,
  hostedRequestSchema,
  modelListSchema,
  modelTestSchema,
  namedModelSchema,
  newProviderSchema,
  previewSchema,
  providerChangeSchema,
} from '../contract/models';
import { envelopeSchema, proofQuerySchema, publicKeySchema } from '../contract/receipt';
import { loginSchema, newShareSchema, shareListSchema, shareRequestSchema } from '../contract/shares';
import {
  pageQuerySchema,
  readOutputSchema,
  sourceFileSchema,
  sourceListSchema,
  uploadQuerySchema,
} from '../contract/sources';
import {
  casePageSchema,
  caseQuerySchema,
  comparisonQuerySchema,
  comparisonSchema,
  suitePageSchema,
  suiteQuerySchema,
  suiteSchema,
} from '../contract/suites';
import { taskSchema } from '../contract/task';
import { suiteRequestSchema } from './suite-request';
import { submitQuerySchema, taskRequestSchema } from './task-request';

export interface RouteDescription {
  summary: string;
  /** It needs no token. */
  public?: true;
  query?: z.ZodObject;
  headers?: Record<string, string>;
  body?: z.ZodType;
  /** The body's media type, if it is not JSON. */
  consumes?: string;
  /** By status; null has no body. */
  responses: Record<number, z.ZodType | null>;
  /** The response's media type, if it is not JSON. */
  produces?: string;
}

export const ROUTES: Record<string, RouteDescription> = {
  'GET /api/health': {
    summary: 'Answers 200 once tasks can be run',
    public: true,
    responses: { 200: z.object({ status: z.literal('ok') }) },
  },
  'GET /api/metrics': { summary: 'Metrics for Prometheus', produces: 'text/plain', responses: { 200: z.string() } },
  'GET /api/openapi.json': { summary: 'This document', responses: { 200: z.looseObject({}) } },

  'POST /api/tasks': {
    summary: 'Stores a task and queues it',
    query: submitQuerySchema,
    headers: { 'Idempotency-Key': 'A repeated key returns the first task, or 409 if the request differs.' },
    body: taskRequestSchema,
    responses: { 202: taskSchema, 200: taskSchema },
  },
  'GET /api/tasks': {
    summary: 'Lists tasks, newest first',
    query: taskQuerySchema,
    responses: { 200: taskPageSchema },
  },
  'GET /api/tasks/{id}': { summary: 'A task, with its evidence and verifications', responses: { 200: taskSchema } },
  'DELETE /api/tasks/{id}': { summary: 'Removes an ended task and all that belongs to it', responses: { 204: null } },
  'POST /api/tasks/{id}/cancel': {
    summary: 'Cancels a task; an ended one is returned unchanged',
    responses: { 200: taskSchema },
  },
  'GET /api/tasks/{id}/thread': { summary: 'The conversation that led to a task', responses: { 200: threadSchema } },
  'GET /api/tasks/{id}/documents/{name}': {
    summary: 'The last version of a document, as an attachment',
    produces: 'text/plain',
    responses: { 200: z.string() },
  },
  'GET /api/stats': { summary: 'How the last thousand tasks ended', responses: { 200: statsSchema } },
  'GET /api/tasks/{id}/events': {
    summary: 'The stored log, then live events, until the task ends',
    headers: { 'Last-Event-ID': 'The seq after which to resume.' },
    produces: 'text/event-stream',
    responses: { 200: z.union([taskEventSchema, answerDeltaSchema]) },
  },

  'GET /api/tasks/{id}/receipt': {
    summary: 'A signed receipt of an ended task',
    query: proofQuerySchema,
    responses: { 200: envelopeSchema },
  },
  'GET /api/tasks/{id}/report.html': {
    summary: 'The proof as one signed file',
    query: proofQuerySchema,
    produces: 'text/html',
    responses: { 200: z.string() },
  },
  'POST /api/tasks/{id}/shares': {
    summary: 'Makes a link to an ended task',
    body: shareRequestSchema,
    responses: { 201: newShareSchema },
  },
  'GET /api/tasks/{id}/shares': { summary: 'Lists the links that work', responses: { 200: shareListSchema } },
  'DELETE /api/shares/{id}': { summary: 'Revokes a link', responses: { 204: null } },
  'GET /v/{token}/receipt.json': {
    summary: 'The receipt behind a link',
    public: true,
    responses: { 200: envelopeSchema },
  },
  'GET /v/{token}/report.html': {
    summary: 'The proof behind a link, as one signed file',
    public: true,
    produces: 'text/html',
    responses: { 200: z.string() },
  },
  'GET /api/keys': {
    summary: 'The key that signs receipts',
    public: true,
    responses: { 200: z.object({ keys: z.array(publicKeySchema) }) },
  },
  'POST /api/session': {
    summary: 'Trades the token for a cookie',
    public: true,
    body: loginSchema,
    responses: { 204: null },
  },
  'DELETE /api/session': { summary: 'Removes the cookie', public: true, responses: { 204: null } },

  'POST /api/suites': {
    summary: 'Runs every task on every model, so many times',
    headers: { 'Idempotency-Key': 'A repeated key returns the first suite, or 409 if the request differs.' },
    body: suiteRequestSchema,
    responses: { 202: suiteSchema },
  },
  'GET /api/suites': {
    summary: 'Lists suites, newest first',
    query: suiteQuerySchema,
    responses: { 200: suitePageSchema },
  },
  'GET /api/suites/{id}': { summary: 'A suite’s progress and results', responses: { 200: suiteSchema } },
  'DELETE /api/suites/{id}': { summary: 'Removes an ended suite and its runs', responses: { 204: null } },
  'POST /api/suites/{id}/cancel': { summary: 'Stops the runs that have not ended', responses: { 200: suiteSchema } },
  'GET /api/suites/{id}/cases': {
    summary: 'Each task on each model',
    query: caseQuerySchema,
    responses: { 200: casePageSchema },
  },
  'GET /api/suites/{id}/comparison': {
    summary: 'What changed since an earlier suite',
    query: comparisonQuerySchema,
    responses: { 200: comparisonSchema },
  },
  'GET /api/suites/{id}/export.csv': {
    summary: 'The cases, for a spreadsheet',
    produces: 'text/csv',
    responses: { 200: z.string() },
  },

  'GET /api/sources': { summary: 'Lists the source files', responses: { 200: sourceListSchema } },
  'GET /api/sources/{path}': {
    summary: 'A page of a file’s text',
    query: pageQuerySchema,
    responses: { 200: readOutputSchema },
  },
  'PUT /api/sources/{path}': {
    summary: 'Stores the body as a file',
    query: uploadQuerySchema,
    body: z.string().meta({ format: 'binary' }),
    consumes: 'application/octet-stream',
    responses: { 201: sourceFileSchema, 200: sourceFileSchema },
  },
  'DELETE /api/sources/{path}': { summary: 'Removes a file', responses: { 204: null } },

  'GET /api/tools': { summary: 'Starts the MCP servers, and lists their tools', responses: { 200: serverListSchema } },
  'POST /api/mcp-servers': {
    summary: 'Adds an MCP server on HTTP',
    body: newServerSchema,
    responses: { 201: z.object({ name: z.string() }) },
  },
  'PATCH /api/mcp-servers/{id}': {
    summary: 'Changes the address or key of a server that was added',
    body: serverChangeSchema,
    responses: { 204: null },
  },
  'DELETE /api/mcp-servers/{id}': { summary: 'Removes a server that was added', responses: { 204: null } },
  'POST /api/mcp-servers/{id}/test': {
    summary: 'Connects to a server anew, and lists its tools',
    responses: { 200: listedServerSchema },
  },
  'POST /api/mcp-servers/{id}/sign-in': {
    summary: 'Begins a sign-in, and gives the address to open in a browser',
    body: signInRequestSchema,
    responses: { 200: z.object({ url: z.string() }) },
  },
  'DELETE /api/mcp-servers/{id}/sign-in': { summary: 'Signs out of a server', responses: { 204: null } },
  'POST /api/mcp-sign-ins': {
    summary: 'Ends a sign-in, with what the browser brought back',
    body: signInAnswerSchema,
    responses: { 201: z.object({ name: z.string() }) },
  },

  'GET /api/models': { summary: 'Asks the providers what they offer', responses: { 200: modelListSchema } },
  'PUT /api/models/default': {
    summary: 'Picks the model of tasks that name none',
    body: namedModelSchema,
    responses: { 204: null },
  },
  'POST /api/models/discover': {
    summary: 'Looks for model servers on the loopback ports in discovery_ports',
    responses: { 200: discoverySchema },
  },
  'POST /api/models/preview': {
    summary: 'Asks a hosted provider for its models, without adding it',
    body: hostedRequestSchema,
    responses: { 200: previewSchema },
  },
  'POST /api/models/test': {
    summary: 'Sends a model one short request, to see that it answers',
    body: namedModelSchema,
    responses: { 200: modelTestSchema },
  },
  'GET /api/judge': {
    summary: 'Whether the built-in judge is on this machine, and how far its download is',
    responses: { 200: judgeStatusSchema },
  },
  'POST /api/judge/download': {
    summary: 'Begins to download the built-in judge, unless it is there or on its way',
    responses: { 202: judgeStatusSchema },
  },
  'DELETE /api/judge/download': { summary: 'Cancels that download', responses: { 204: null } },
  'POST /api/providers': {
    summary: 'Adds the server on one of discovery_ports, or a hosted provider',
    body: z.union([newProviderSchema, hostedRequestSchema]),
    responses: { 201: z.object({ id: z.string() }) },
  },
  'PATCH /api/providers/{id}': {
    summary: 'Changes a provider that was added',
    body: providerChangeSchema,
    responses: { 204: null },
  },
  'DELETE /api/providers/{id}': { summary: 'Removes a provider that was added', responses: { 204: null } },
};
