import { History } from '@/components/history/history';

export const metadata = { title: 'History' };

export default function Page() {
  return <History />;
}
