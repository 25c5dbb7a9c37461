import { expect, test } from 'vitest';
import { isLoopbackHost, isLoopbackUrl } from './addresses';

test.each(['localhost', 'LOCALHOST:3000', '127.0.0.1', '127.8.9.1:80', '127.1', '[::1]:3000', '[::ffff:127.0.0.1]'])(
  '%s is loopback',
  (host) => expect([isLoopbackHost(host), isLoopbackUrl(`http://${host}/v1`)]).toEqual([true, true]),
);

test.each(['', '0.0.0.0', '192.0.2.1', '[::]', 'localhost.example', '127.0.0.1.example', 'localhost@example.com'])(
  '%j is not loopback',
  (host) => expect([isLoopbackHost(host), isLoopbackUrl(`http://${host}/v1`)]).toEqual([false, false]),
);

test('a host may be a bare ::1, and nothing but a host', () => {
  expect(['::1', 'example.com@localhost', 'localhost/x'].map(isLoopbackHost)).toEqual([true, false, false]);
});
