import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from './button';

const SHOWN_MS = 2000;

export function CopyButton({ text, label }: { text: () => string; label: string }) {
  const [result, setResult] = useState<'Copied' | 'Could not copy' | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setResult('Copied');
    } catch {
      setResult('Could not copy');
    }
    setTimeout(() => setResult(null), SHOWN_MS);
  }
  return (
    <Button onClick={copy}>
      {result === 'Copied' ? <Check /> : <Copy />}
      <span aria-live="polite">{result ?? label}</span>
    </Button>
  );
}
