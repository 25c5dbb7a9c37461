import clsx from 'clsx';
import { useCombobox } from 'downshift';
import { ChevronsUpDown } from 'lucide-react';
import type { ComponentProps } from 'react';
import { grouped } from '@/lib/text/wording';

export interface Choice {
  value: string;
  note?: string;
}

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  choices: Choice[];
  onChange(value: string): void;
}

const MOST_SHOWN = 50;

/** A text field with a list to pick from. What is typed need not be on the list. */
export function Combobox({ value, choices, onChange, className, ...input }: Props) {
  const isPicked = choices.some((choice) => choice.value === value);
  const matching = isPicked
    ? choices
    : choices.filter((choice) => choice.value.toLowerCase().includes(value.toLowerCase()));
  const items = matching.slice(0, MOST_SHOWN);
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputValue: value,
    selectedItem: null,
    inputId: input.id,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange(selectedItem.value),
  });
  return (
    <span className={clsx('relative inline-block', className)}>
      <input
        {...getInputProps({ ...input, onChange: (event) => onChange(event.currentTarget.value) })}
        aria-labelledby={undefined}
        className="control w-full pr-7"
      />
      <ChevronsUpDown className="pointer-events-none absolute top-2.5 right-2 size-3.5! text-muted" />
      <ul
        {...getMenuProps({ 'aria-label': 'Suggestions' })}
        hidden={!isOpen || !items.length}
        className="menu absolute top-full left-0 mt-1 max-h-64 w-full sm:min-w-72"
      >
        {isOpen &&
          items.map((item, index) => (
            <li
              key={item.value}
              {...getItemProps({ item, index })}
              data-highlighted={index === highlightedIndex ? '' : undefined}
              className="menu-item flex items-baseline justify-between gap-3"
            >
              <span>{item.value}</span>
              <span className="max-w-1/2 shrink-0 truncate text-xs text-muted">{item.note}</span>
            </li>
          ))}
        {isOpen && matching.length > items.length && (
          <li role="option" aria-selected={false} aria-disabled className="px-2.5 py-1.5 text-xs text-muted">
            Type to narrow down {grouped(matching.length - items.length)} more
          </li>
        )}
      </ul>
    </span>
  );
}
