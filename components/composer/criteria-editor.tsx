import { Plus } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useRef } from 'react';
import { needsJudge } from '@/lib/contract/judges';
import { DEFINITIONS, findDefinition, type CriterionKind } from '@/lib/verify/criteria/registry';
import { NOT_OFFERED } from '@/lib/verify/words';
import { Button } from '../ui/button';
import { CRITERION_FORMS } from './criterion-forms';
import { CriterionRow } from './criterion-row';
import { asList, CRITERIA, valueAt } from './draft';
import { useForm } from './form-context';

export function CriteriaEditor() {
  const { draft, set } = useForm();
  const criteria = asList(valueAt(draft, CRITERIA));
  const list = useRef<HTMLDivElement>(null);
  const wasAdded = useRef(false);

  function add(kind: CriterionKind) {
    wasAdded.current = true;
    set([...CRITERIA, criteria.length], { kind, ...CRITERION_FORMS[kind].initial });
  }
  function focusNewRow(event: Event) {
    if (!wasAdded.current) return;
    wasAdded.current = false;
    event.preventDefault();
    list.current?.lastElementChild?.querySelector<HTMLElement>('input, [aria-expanded]')?.focus();
  }

  return (
    <div className="space-y-3 p-4">
      <div>
        <h2 className="font-medium">What must be true when it is done?</h2>
        <p className="text-[13px] text-muted">
          The model is not shown these criteria.
          {!criteria.length && ' With none, the task runs and nothing is checked.'}
        </p>
      </div>
      <div ref={list} className="space-y-2 empty:hidden">
        {criteria.map((criterion, index) => {
          const kind = findDefinition(valueAt(criterion, ['kind']))?.kind;
          return kind && <CriterionRow key={index} kind={kind} index={index} />;
        })}
      </div>
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger asChild>
          <Button>
            <Plus /> Add a criterion
          </Button>
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content
            align="start"
            sideOffset={4}
            collisionPadding={8}
            onCloseAutoFocus={focusNewRow}
            tabIndex={0}
            className="menu max-h-(--radix-dropdown-menu-content-available-height) w-[36rem]"
          >
            {DEFINITIONS.map(({ kind, guide: { title, proves, doesNotProve } }) => (
              <DropdownMenu.Item key={kind} textValue={title} onSelect={() => add(kind)} className="menu-item">
                <p className="font-medium">{title}</p>
                <p className="text-xs text-muted">
                  {needsJudge([{ kind }]) ? 'Means' : 'Proves'}: {proves}
                </p>
                <p className="text-xs text-muted">Does not prove: {doesNotProve}</p>
              </DropdownMenu.Item>
            ))}
            <DropdownMenu.Label className="mt-1 border-t px-2.5 pt-2 pb-1.5 text-xs text-muted">
              {NOT_OFFERED}
            </DropdownMenu.Label>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </div>
  );
}
