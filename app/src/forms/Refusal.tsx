import { TriangleAlert } from 'lucide-preact';
import { commandNamed } from '../campaign/identity';
import { titleOf } from '../campaign/titles';
import type { Failure, Request, Values } from '../campaign/values';
import { formHref, href } from '../shell/address';
import { Sentences } from '../ui/Prose';
import { plain } from './plain';

function screenFor({
  command,
  arguments: { NAME: name, ...rest },
}: Request): [string, string] | undefined {
  if (command === 'status' && typeof name === 'string')
    return [`Look at ${name}`, href(`/named/${encodeURIComponent(name)}`)];
  if (command === 'status' || command === 'names') return ['Look at the world', href('/world')];
  if (command === 'log')
    return ['Open the chronicle', href('/chronicle', { void: rest['--void'] ? 1 : '' })];
  if (['games', 'proposals', 'items'].includes(command))
    return ['Look at the list', href(`/${command}`)];
  if (command === 'players') return ['Look at the players', href('/settings', { tab: 'players' })];
  return undefined;
}

/** The form that a refusal is shown in. */
export interface Refused {
  command: string;
  sent: Values;
  labels: Map<string, string>;
  change: (values: Values) => void;
}

function NextStep({ next, form }: { next: Request; form?: Refused }) {
  // A form's own button turns to asking.
  if (next.command === 'propose') return null;
  if (form && next.command === form.command) {
    const changes = Object.entries(next.arguments).filter(
      ([name, value]) =>
        name !== '--dry-run' && String(value as string) !== String(form.sent[name] as string),
    );
    const words = changes.map(
      ([name, value]) =>
        `${form.labels.get(name) ?? plain(name)}${value === true ? '' : `: ${value as string}`}`,
    );
    return changes.length === 0 ? null : (
      <button type="button" class="small" onClick={() => form.change(Object.fromEntries(changes))}>
        {words.join(', ')}
      </button>
    );
  }
  const [title, address] = screenFor(next) ?? [
    titleOf(next.command, next.arguments),
    commandNamed(next.command)?.writes && formHref(next.command, next.arguments),
  ];
  return address ? (
    <a class="button small" href={address}>
      {title}
    </a>
  ) : null;
}

export function Refusal({ failure, form }: { failure: Failure; form?: Refused }) {
  // The advice on a misused command is how to type it.
  const advice = /`muster help|^Usage|^muster /m.test(failure.next_step) ? '' : failure.next_step;
  const cause =
    failure.code === 'usage' ? failure.error.replace(/^`[^`]+`/, 'This') : failure.error;
  return (
    <div class="refusal" role="alert">
      <TriangleAlert aria-hidden />
      <div>
        <p>
          <strong>{plain(cause, form?.labels)}</strong> {plain(advice, form?.labels)}
        </p>
        {failure.text && (
          <>
            <p>This fell due first, and stands:</p>
            <Sentences of={failure.text} />
          </>
        )}
        {failure.next && <NextStep next={failure.next} form={form} />}
      </div>
    </div>
  );
}
