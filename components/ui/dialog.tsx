import clsx from 'clsx';
import { Trash2, X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { ErrorText } from './states';

interface DialogProps extends Primitive.DialogProps {
  trigger?: ReactNode;
  title: string;
  description: string;
  wide?: boolean;
}

export function Dialog({ trigger, title, description, wide, children, ...root }: DialogProps) {
  return (
    <Primitive.Root {...root}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-scrim p-3 sm:py-12">
          <Primitive.Content
            className={clsx('card relative w-full space-y-4 p-5 shadow-xl', wide ? 'max-w-2xl' : 'max-w-md')}
          >
            <div className="pr-8">
              <Primitive.Title className="text-base font-semibold">{title}</Primitive.Title>
              <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>
            </div>
            <div className="space-y-4">{children}</div>
            <Primitive.Close asChild>
              <Button variant="quiet" aria-label="Close" className="absolute top-3 right-3">
                <X />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface ConfirmProps extends Pick<DialogProps, 'trigger' | 'title' | 'description' | 'children'> {
  action: string;
  onConfirm(): Promise<unknown>;
}

/** Asks before something that cannot be undone, and stays open if it fails. */
export function Confirm({ action, onConfirm, children, ...dialog }: ConfirmProps) {
  const [isOpen, setOpen] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  async function confirm() {
    setBusy(true);
    setError(null);
    await onConfirm().then(() => setOpen(false), setError);
    setBusy(false);
  }

  return (
    <Dialog {...dialog} open={isOpen} onOpenChange={setOpen}>
      {children}
      {error && <ErrorText>{error.message}</ErrorText>}
      <div className="flex justify-end gap-2">
        <Button onClick={() => setOpen(false)}>Keep it</Button>
        <Button variant="primary" disabled={isBusy} onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

export function ConfirmDeletion(props: Omit<ConfirmProps, 'trigger'>) {
  const trigger = (
    <Button variant="quiet" aria-label={props.action}>
      <Trash2 />
    </Button>
  );
  return <Confirm trigger={trigger} {...props} />;
}
