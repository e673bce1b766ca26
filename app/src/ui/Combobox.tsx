import { useCombobox } from 'downshift';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export interface Option {
  value: string;
  label: string;
  hint?: string;
  /** More words that find it. */
  also?: string;
}

const MOST_SHOWN = 30;
const folded = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Those that start with the text come first. */
export function matching(options: Option[], text: string): Option[] {
  const words = folded(text).split(/\s+/);
  const found = options.filter(({ label, also = '' }) =>
    words.every((word) => folded(`${label} ${also}`).includes(word)),
  );
  const rank = ({ label }: Option) => Number(!folded(label).startsWith(folded(text)));
  return found.sort((one, other) => rank(one) - rank(other));
}

interface Props {
  label: string;
  placeholder?: string;
  options: Option[];
  /** A last option, made of what is typed. */
  otherwise?: (text: string) => Option;
  value: string;
  onChange: (value: string) => void;
}

export function Combobox({ label, placeholder, options, otherwise, value, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  const items = matching(options, typed ?? '').slice(0, MOST_SHOWN);
  if (otherwise && typed) items.push(otherwise(typed));
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items,
    inputValue: typed ?? value,
    selectedItem: null,
    defaultHighlightedIndex: typed ? 0 : -1,
    itemToString: (item) => item?.label ?? '',
    onIsOpenChange: ({ isOpen: open }) => !open && setTyped(undefined),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && onChange(selectedItem.value),
  });
  const onInput = ({
    currentTarget: { value: text },
  }: JSX.TargetedInputEvent<HTMLInputElement>) => {
    setTyped(text);
    if (!text) onChange('');
  };
  return (
    <div class="combobox">
      <input
        {...(getInputProps({
          onChange: onInput,
          'aria-label': label,
          'aria-labelledby': undefined,
        }) as object)}
        placeholder={placeholder}
      />
      <ul
        {...(getMenuProps({ 'aria-label': label }) as object)}
        hidden={!isOpen || items.length === 0}
      >
        {isOpen &&
          items.map((item, index) => (
            <li
              key={item.value}
              class={index === highlightedIndex ? 'highlighted' : ''}
              {...(getItemProps({ item, index }) as object)}
            >
              <span>{item.label}</span> {item.hint && <small>{item.hint}</small>}
            </li>
          ))}
      </ul>
    </div>
  );
}
