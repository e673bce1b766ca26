import { effect } from '@preact/signals';
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from 'preact/hooks';
import { awaited } from '../campaign/ask';
import { link } from '../campaign/connection';
import { guest, token } from '../campaign/identity';
import { resume } from '../campaign/perform';
import { published } from '../campaign/source';
import { useExtras } from '../extras/load';
import { HomeScreen } from '../home/HomeScreen';
import { Empty, Screen } from '../ui/layout';
import { unfinished } from '../ui/useSecondFrame';
import { at, path } from './address';
import { Banners } from './Banners';
import { Gate } from './Gate';
import { Navigation } from './Navigation';
import { Outcome } from './Outcome';
import { TopBar } from './TopBar';
import { useLater } from './useLater';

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

effect(() => void (dataset.unfinished = String(unfinished.value)));

function Screens() {
  const [fault] = useErrorBoundary() as [unknown, unknown];
  const home = path.value === '/';
  const later = useLater(!home);
  if (fault) {
    return (
      <Screen title="This screen could not be drawn">
        <Empty>
          Nothing in the campaign is harmed. Check the address, or go to another screen.
        </Empty>
      </Screen>
    );
  }
  if (home) return <HomeScreen />;
  if (later === 'failed') {
    return (
      <Screen title="This screen could not be fetched">
        <Empty>The link to the server was lost while the app was loading.</Empty>
        <button onClick={() => location.reload()}>Try again</button>
      </Screen>
    );
  }
  return later ? <later.OtherScreens /> : <p class="loading">Loading…</p>;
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
      <Screens key={place} />
    </main>
  );
}

/** Fetches the other scripts once the first screen is up, so that no later one waits for it. */
function Preload() {
  const idle = !!guest.value && awaited.value === 0;
  useExtras(!!useLater(idle) && idle);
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
