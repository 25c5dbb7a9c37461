import { useQueryClient } from '@tanstack/react-query';
import { Unplug } from 'lucide-react';
import { useEffect } from 'react';
import { request } from '@/lib/client/api';
import { useReachable } from '@/lib/client/reachability';

const RETRY_MS = 1500;

export function OfflineBanner() {
  const isReachable = useReachable();
  const client = useQueryClient();

  useEffect(() => {
    if (isReachable) return;
    const timer = setInterval(() => request('/api/health').catch(() => {}), RETRY_MS);
    return () => {
      clearInterval(timer);
      void client.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });
    };
  }, [isReachable, client]);

  return (
    <div role="status">
      {!isReachable && (
        <p className="flex items-center justify-center gap-2 border-t bg-caution-soft px-4 py-2 text-caution">
          <Unplug />
          The server cannot be reached. This page goes on by itself when it is back.
        </p>
      )}
    </div>
  );
}
