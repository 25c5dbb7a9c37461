import { SuitesPage } from '@/components/suites/suites-page';

export const metadata = { title: 'Suites' };

export default function Page() {
  return <SuitesPage />;
}
