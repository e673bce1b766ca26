import {
  CalendarDays,
  Coins,
  Dices,
  Ellipsis,
  Gem,
  House,
  Inbox,
  type LucideIcon,
  Map as MapIcon,
  ScrollText,
  Settings,
  Tent,
  Trophy,
  Upload,
} from 'lucide-preact';
import { isReferee } from '../campaign/identity';
import { published } from '../campaign/source';
import { href, path } from './address';

interface Place {
  place: string;
  title: string;
  Icon: LucideIcon;
  /** A phone's bar has no room for it, and keeps it under More. */
  minor?: boolean;
}

export function places(): Place[] {
  return [
    { place: '/', title: 'Home', Icon: House },
    { place: '/games', title: 'Games', Icon: Tent },
    { place: '/world', title: 'World', Icon: MapIcon },
    { place: '/chronicle', title: 'Chronicle', Icon: ScrollText },
    { place: '/calendar', title: 'Calendar', Icon: CalendarDays, minor: true },
    { place: '/items', title: 'Items', Icon: Gem, minor: true },
    { place: '/upkeep', title: 'Upkeep', Icon: Coins, minor: true },
    ...(published ? [] : [{ place: '/proposals', title: 'Requests', Icon: Inbox, minor: true }]),
    { place: '/leaders', title: 'Leaders', Icon: Trophy, minor: true },
    { place: '/dice', title: 'Dice', Icon: Dices, minor: true },
    ...(isReferee() ? [{ place: '/import', title: 'Imports', Icon: Upload, minor: true }] : []),
    {
      place: '/settings',
      title: published ? 'House rules' : 'Settings',
      Icon: Settings,
      minor: true,
    },
    { place: '/more', title: 'More', Icon: Ellipsis },
  ];
}

export function Navigation() {
  return (
    <nav class="navigation" aria-label="Screens">
      <span class="brand">Muster</span>
      {places().map(({ place, title, Icon, minor }) => (
        <a
          key={place}
          href={href(place)}
          class={minor ? 'minor' : ''}
          aria-current={path.value === place ? 'page' : undefined}
        >
          <Icon aria-hidden />
          {title}
        </a>
      ))}
    </nav>
  );
}
