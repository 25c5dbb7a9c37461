import { Unlink } from 'lucide-react';
import { Notice } from '@/components/ui/states';

export default function DeadLink() {
  return (
    <main className="py-24">
      <Notice
        icon={Unlink}
        heading="h1"
        title="This link does not work"
        advice="It has expired, was withdrawn, or was not copied whole. Ask the sender for a new one."
      />
    </main>
  );
}
