import { Search as SearchIcon } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useAsk } from '../campaign/ask';
import { guest } from '../campaign/identity';
import type { Names } from '../campaign/overview';
import { titleOf } from '../campaign/titles';
import { hasForm } from '../forms/FormScreen';
import type { Catalogue } from '../items/items';
import { Combobox } from '../ui/Combobox';
import { formHref, go, href, itemHref, subjectHref } from './address';
import { places } from './Navigation';

/** Finds any subject, screen or action. */
export function Search() {
  const [wanted, setWanted] = useState(false);
  const names = useAsk<Names>('names', wanted ? { '--ended': true } : null).data?.names ?? [];
  const items = useAsk<Catalogue>('items', wanted ? { '--all': true } : null).data?.items ?? [];
  const options = !wanted
    ? []
    : [
        ...names.map(({ name, kind }) => ({
          label: name.text,
          hint: kind,
          value: subjectHref(name.id),
        })),
        ...items.map(({ name }) => ({
          label: name.text,
          hint: 'item',
          value: itemHref(name.text),
        })),
        ...places().map(({ place, title }) => ({
          label: title,
          hint: 'screen',
          value: href(place),
        })),
        ...(guest.value?.commands ?? []).filter(hasForm).map(({ words, summary }) => ({
          label: titleOf(words),
          hint: 'action',
          also: `${words} ${summary}`,
          value: formHref(words),
        })),
      ];
  return (
    <div class="search" role="search" onFocusIn={() => setWanted(true)}>
      <SearchIcon aria-hidden />
      <Combobox
        label="Search"
        placeholder="Find a name or an action"
        options={options}
        otherwise={(text) => ({
          label: `Look for “${text}” in the chronicle`,
          value: href('/chronicle', { search: text }),
        })}
        value=""
        onChange={(address) => address && go(address)}
      />
    </div>
  );
}
