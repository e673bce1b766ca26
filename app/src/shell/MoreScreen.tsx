import { guest } from '../campaign/identity';
import { hasForm } from '../forms/FormScreen';
import { Action } from '../ui/Action';
import { Card, Screen, Tabs, tabIn } from '../ui/layout';
import { grouped } from '../ui/words';
import { at, href } from './address';
import { places } from './Navigation';

const TABS = { do: 'Do it yourself', ask: 'Ask the referee' };

export function MoreScreen() {
  const { commands: allowed = [], previews = [] } = (at.value === undefined && guest.value) || {};
  const commands = (tabIn(TABS) === 'ask' ? previews : allowed).filter(hasForm);
  return (
    <Screen title="More">
      <div class="buttons" hidden={tabIn(TABS) === 'ask'}>
        {places()
          .filter(({ minor }) => minor)
          .map(({ place, title, Icon }) => (
            <a key={place} class="button" href={href(place)}>
              <Icon aria-hidden />
              {title}
            </a>
          ))}
      </div>
      {previews.length > 0 && <Tabs tabs={TABS} label="Actions" />}
      <div class="tiles live">
        {grouped(commands, ({ topic }) => topic).map(([topic, those]) => (
          <Card key={topic} title={topic}>
            <ul class="links">
              {those.map(({ words }) => (
                <li key={words}>
                  <Action command={words} look="plain" orAsk />
                </li>
              ))}
            </ul>
          </Card>
        ))}
      </div>
    </Screen>
  );
}
