import { abortable } from '../../abortable';
import type { McpServerConfig } from '../../config/schema';
import type { JsonObject } from '../../text/json';
import { shorten } from '../../text/wording';
import { failure, type ToolResult } from '../tool';
import { readResult } from './result';
import type { ListedTool, Session } from './session';

/** After a failed start, so that a suite does not start a broken server for each of its tasks. */
const RETRY_AFTER_MS = 2000;
const SHOWN_ERROR_OUTPUT = 1000;
const SHOWN_ERROR = 10_000;

export class Unavailable extends Error {}

/** A configured server: started when first needed, shared between tasks, and started again after it dies. */
export class McpServer {
  private session?: Session;
  private opening?: Promise<Session>;
  private lastFailure?: { error: Unavailable; at: number };
  private isStopped = false;

  constructor(
    readonly name: string,
    readonly config: McpServerConfig,
  ) {}

  /** Rejects with an Unavailable. */
  async tools(): Promise<ListedTool[]> {
    const session = await this.open();
    return session.tools().catch((error: unknown) => this.fail(session, error));
  }

  async call(tool: string, input: JsonObject, signal: AbortSignal): Promise<ToolResult> {
    const session = await abortable(this.open(), signal).catch((error: Error) => error);
    if (session instanceof Error || signal.aborted)
      return failure(`The call was not sent. ${session instanceof Unavailable ? session.message : ''}`.trim());
    const end = await session.call(tool, input, signal);
    if ('result' in end) return readResult(end.result, (text) => this.withoutSecrets(text));
    if ('refused' in end) return failure(this.shown(end.refused));
    const error = `${this.shown(end.unknown)} It is not known whether the call had its effect.${this.lastWords(session)}`;
    return { outcome: { ok: null, output: null, error }, text: `Error: ${error} Do not repeat it without checking.` };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.session?.close();
  }

  private open(): Promise<Session> {
    this.opening ??= this.reuseOrStart().finally(() => {
      this.opening = undefined;
    });
    return this.opening;
  }

  private async reuseOrStart(): Promise<Session> {
    if (this.lastFailure && performance.now() - this.lastFailure.at < RETRY_AFTER_MS) throw this.lastFailure.error;
    if (await this.session?.answers()) return this.session!;
    void this.session?.close();
    const { Session } = await import('./session');
    if (this.isStopped) throw new Unavailable('Proofrun is stopping.');
    const session = new Session(this.config);
    this.session = session;
    await session.connect().catch((error: unknown) => this.fail(session, error));
    return session;
  }

  private async fail(session: Session, cause: unknown): Promise<never> {
    const { causeOf } = await import('./call-end');
    session.isOpen = false;
    void session.close();
    const why = this.withoutSecrets(causeOf(cause))
      .replace(/^MCP error -?\d+: /, '')
      .slice(0, 500);
    const error = new Unavailable(
      `The MCP server ${this.name} is not available: ${why}. Check its entry in the configuration.${this.lastWords(session)}`,
    );
    this.lastFailure = { error, at: performance.now() };
    throw error;
  }

  private lastWords({ errorOutput }: Session): string {
    const output = this.withoutSecrets(errorOutput).trim().slice(-SHOWN_ERROR_OUTPUT);
    return output && ` Its last error output: ${output}`;
  }

  private shown(error: string): string {
    return shorten(this.withoutSecrets(error), SHOWN_ERROR);
  }

  private withoutSecrets(text: string): string {
    const { env, headers, url, variables = [] } = this.config;
    const query = url ? [...new URL(url).searchParams.values()] : [];
    return [...Object.values({ ...env, ...headers }), ...query, ...variables]
      .map((value) => value.replace(/^Bearer /, ''))
      .filter((value) => value.length >= 12)
      .flatMap((value) => [value, encodeURIComponent(value.toWellFormed())])
      .reduce((rest, value) => rest.replaceAll(value, '[hidden]'), text);
  }
}
