// The campaign's own sentences, in which every name and roll is a link.
import type { ComponentChildren } from 'preact';
import { commandNamed } from '../campaign/identity';
import type { Item, Name, Part, Sentence } from '../campaign/values';
import { commandIn } from '../forms/plain';
import { href, itemHref, subjectHref } from '../shell/address';
import { Action } from './Action';
import { Markdown } from './Markdown';
import { figure, timeHere } from './words';

export function NameLink({ of }: { of: Name | null | '' }) {
  return of ? <a href={subjectHref(of.id)}>{of.text}</a> : null;
}

export const ItemLink = ({ of }: { of: Item }) => <a href={itemHref(of.text)}>{of.text}</a>;

export function NameLinks({ of }: { of: Name[] }) {
  return <>{of.map((name, place) => [place > 0 && ', ', <NameLink key={name.id} of={name} />])}</>;
}

function draw(part: Part, marked: boolean): ComponentChildren {
  if (typeof part === 'string') return marked ? <Markdown text={part} /> : part;
  if (typeof part === 'number') return figure(part);
  if (typeof part === 'boolean') return part ? 'yes' : 'no';
  if (part === null) return null;
  if (Array.isArray(part))
    return part.map((item, place) => [place > 0 && ', ', draw(item, marked)]);
  if ('parts' in part) return part.parts.map((item) => draw(item, marked));
  if ('id' in part) return <NameLink of={part} />;
  if ('item' in part) return <ItemLink of={part} />;
  if ('time' in part) return timeHere(part);
  if ('entry' in part) return <a href={href(`/entry/${part.text}`)}>{part.text}</a>;
  if ('command' in part) return <Action command={commandIn(part.text) ?? ''} look="plain" />;
  return part.text;
}

/** With `marked`, its text is read as Markdown. */
export const Prose = ({ of, marked = false }: { of: Part; marked?: boolean }) => (
  <>{draw(of, marked)}</>
);

// Advice on what to type is kept only where it can be a link to a form that needs no more.
function suitsScreen({ parts }: Sentence): boolean {
  return parts.every((part) => {
    if (typeof part !== 'object' || !part || !('command' in part)) return true;
    const words = commandIn(part.text) ?? '';
    return words !== 'restore' && commandNamed(words)?.writes;
  });
}

export function Sentences({ of }: { of: Sentence[] }) {
  return (
    <>
      {of.filter(suitsScreen).map((sentence, place) => (
        <p key={place}>
          <Prose of={sentence} />
        </p>
      ))}
    </>
  );
}
