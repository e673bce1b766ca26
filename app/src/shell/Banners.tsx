import { History, Hourglass, WifiOff } from 'lucide-preact';
import { busy, link } from '../campaign/connection';
import { commandNamed } from '../campaign/identity';
import { useSpan } from '../campaign/overview';
import { at, formHref, here } from './address';

function Past() {
  const { data: span, stale } = useSpan();
  const date = stale ? undefined : span?.date;
  const ahead = span && date && date.day > span.today.day;
  return (
    <div class="banner past">
      <History aria-hidden />
      <p>
        {ahead ? 'This is ahead of today' : 'This is the past'}
        {date && `: ${date.text}`}.
      </p>
      <a class="button small" href={here({ at: undefined, step: undefined })}>
        Back to the present
      </a>
      {commandNamed('rewind') && !ahead && (
        <a class="button small" href={date && formHref('rewind', { DATE: date.text })}>
          Rewind to here
        </a>
      )}
    </div>
  );
}

export function Banners() {
  return (
    <div role="status">
      {link.value === 'offline' && (
        <div class="banner trouble">
          <WifiOff aria-hidden />
          <p>
            Offline. What you see may be out of date. Muster keeps trying to reach the campaign.
          </p>
        </div>
      )}
      {busy.value && (
        <div class="banner">
          <Hourglass aria-hidden />
          <p>Someone’s long job is keeping new entries waiting.</p>
        </div>
      )}
      {at.value !== undefined && <Past />}
    </div>
  );
}
