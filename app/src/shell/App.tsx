import { computed, effect } from '@preact/signals';
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { Route, Router, Switch } from 'wouter-preact';
import { SoldierScreen } from '../army/SoldierScreen';
import { AuditScreen } from '../audit/AuditScreen';
import { AllUpkeepScreen } from '../between/UpkeepScreen';
import { CalendarScreen } from '../calendar/CalendarScreen';
import { awaited } from '../campaign/ask';
import { link } from '../campaign/connection';
import { guest, token } from '../campaign/identity';
import { resume } from '../campaign/perform';
import { published } from '../campaign/source';
import { ChronicleScreen } from '../chronicle/ChronicleScreen';
import { useExtras } from '../extras/load';
import { FormScreen } from '../forms/FormScreen';
import { GamesScreen } from '../games/GamesScreen';
import { HomeScreen } from '../home/HomeScreen';
import { ImportScreen } from '../imports/ImportScreen';
import { ItemScreen } from '../items/ItemScreen';
import { ItemsScreen } from '../items/ItemsScreen';
import { DiceScreen } from '../leaders/DiceScreen';
import { LeadersScreen } from '../leaders/LeadersScreen';
import { ProposalsScreen } from '../proposals/ProposalsScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import { SubjectScreen } from '../subjects/SubjectScreen';
import { Empty, Screen } from '../ui/layout';
import { WorldScreen } from '../world/WorldScreen';
import { at, go, path, query } from './address';
import { Banners } from './Banners';
import { Gate } from './Gate';
import { MoreScreen } from './MoreScreen';
import { Navigation } from './Navigation';
import { Outcome } from './Outcome';
import { TopBar } from './TopBar';

// Figures are faded from the moment that the date changes until they are that date's.
const { dataset } = document.documentElement;
at.subscribe(() => {
  dataset.travelling = 'true';
  setTimeout(() => awaited.peek() === 0 && delete dataset.travelling);
});
effect(() => {
  dataset.awaited = String(awaited.value);
  if (awaited.value === 0) delete dataset.travelling;
});

const usePath = (): [string, (place: string) => void] => [path.value, (place) => go(`#${place}`)];

const itemName = computed(() => query.value.get('name') ?? '');

function Screens() {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  if (fault) {
    return (
      <Screen title="This screen could not be drawn">
        <Empty>
          Nothing in the campaign is harmed. Check the address, or go to another screen.
        </Empty>
      </Screen>
    );
  }
  const item = itemName.value;
  return (
    <Switch>
      <Route path="/" component={HomeScreen} />
      <Route path="/world" component={WorldScreen} />
      <Route path="/s/:id">{({ id }) => <SubjectScreen who={{ id: Number(id) }} />}</Route>
      <Route path="/named/:name">
        {({ name }) => <SubjectScreen who={decodeURIComponent(name)} />}
      </Route>
      <Route path="/s/:id/soldier/:number">
        {({ id, number }) => <SoldierScreen army={Number(id)} number={Number(number)} />}
      </Route>
      <Route path="/games" component={GamesScreen} />
      <Route path="/items" component={ItemsScreen} />
      <Route path="/item">
        <ItemScreen key={item} name={item} />
      </Route>
      <Route path="/upkeep" component={AllUpkeepScreen} />
      <Route path="/proposals" component={ProposalsScreen} />
      <Route path="/chronicle" component={ChronicleScreen} />
      <Route path="/entry/:entry">{({ entry }) => <AuditScreen address={entry} />}</Route>
      <Route path="/calendar" component={CalendarScreen} />
      <Route path="/leaders" component={LeadersScreen} />
      <Route path="/dice" component={DiceScreen} />
      <Route path="/import" component={ImportScreen} />
      <Route path="/settings" component={SettingsScreen} />
      <Route path="/more" component={MoreScreen} />
      <Route path="/do/:words">
        {({ words }) => <FormScreen words={words.replaceAll('-', ' ')} />}
      </Route>
      <Route>
        <Screen title="There is no such screen">
          <Empty>
            The address may have been cut short. <a href="#/">Go to the home screen.</a>
          </Empty>
        </Screen>
      </Route>
    </Switch>
  );
}

function Main() {
  const main = useRef<HTMLElement>(null);
  const place = path.value;
  const opened = useRef(place);
  useLayoutEffect(() => {
    if (opened.current === place) return;
    opened.current = place;
    if (scrollY > 0) scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [place]);
  return (
    <main ref={main} tabIndex={-1}>
      <Router hook={usePath}>
        <Screens key={place} />
      </Router>
    </main>
  );
}

/** Fetches the charts' script once the first screen is up, so that no later one waits for it. */
function Preload() {
  useExtras(!!guest.value && awaited.value === 0);
  return null;
}

export function App() {
  useEffect(() => void resume(), []);
  const shutOut = (!published && !token) || link.value === 'revoked' || link.value === 'replaced';
  return (
    <>
      {shutOut ? (
        <Gate />
      ) : (
        <div class="app">
          <button class="skip" onClick={() => document.querySelector('main')?.focus()}>
            Skip to the content
          </button>
          <Navigation />
          <div class="page">
            <header>
              <TopBar />
              <Banners />
            </header>
            <Main />
          </div>
          <Preload />
        </div>
      )}
      <Outcome />
    </>
  );
}
