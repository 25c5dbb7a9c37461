import { INTERNAL_ERROR, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export const CONNECTION_LOST = 'The connection ended before the server answered.';

type Send = StreamableHTTPClientTransport['send'];

/** Ends a request whose stream is lost for good, and no other. The client would leave it waiting. */
export class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<Send>): Promise<void> {
    if (!('method' in message && 'id' in message)) return super.send(message, options);
    // The client ignores this if the request has had its reply.
    const onRequestStreamEnd = () =>
      this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: { code: INTERNAL_ERROR, message: CONNECTION_LOST } });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
