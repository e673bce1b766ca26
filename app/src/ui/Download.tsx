import { Download as Icon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { fetchFile } from '../campaign/connection';
import type { Failure, Values } from '../campaign/values';
import { Refusal } from '../forms/Refusal';

export function Download({
  command,
  values = {},
  name,
  children,
}: {
  command: string;
  values?: Values;
  name: string;
  children: ComponentChildren;
}) {
  const [state, setState] = useState<Failure | 'fetching'>();
  const save = async () => {
    setState('fetching');
    const { data, failure } = await fetchFile({ command, arguments: values });
    setState(failure);
    if (!data) return;
    const link = Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(data),
      download: name,
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return (
    <>
      <button disabled={state === 'fetching'} onClick={() => void save()}>
        <Icon aria-hidden />
        {children}
      </button>
      {typeof state === 'object' && <Refusal failure={state} />}
    </>
  );
}
