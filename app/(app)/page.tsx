import { NewTask } from '@/components/composer/new-task';

export const metadata = { title: 'New task' };

export default function Page() {
  return <NewTask />;
}
