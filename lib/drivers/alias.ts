import { createHash } from 'node:crypto';

/** The name that the model sees: the tool's own if every provider takes it. The digest keeps aliases apart. */
export function aliasOf(name: string): string {
  if (/^[A-Za-z_][\w-]{0,63}$/.test(name)) return name;
  const plain = name.replace(/[^\w-]/g, '_').replace(/^(?=[\d-])/, '_');
  return `${plain.slice(0, 55)}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}
