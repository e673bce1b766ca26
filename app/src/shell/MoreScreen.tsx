import { guest } from '../campaign/identity';
import { hasForm } from '../forms/FormScreen';
import { Action } from '../ui/Action';
import { Card, Screen } from '../ui/layout';
import { grouped } from '../ui/words';
import { at, href } from './address';
import { places } from './Navigation';

export function MoreScreen() {
  const commands = at.value === undefined ? (guest.value?.commands.filter(hasForm) ?? []) : [];
  return (
    <Screen title="More">
      <div class="buttons">
        {places()
          .filter(({ minor }) => minor)
          .map(({ place, title, Icon }) => (
            <a key={place} class="button" href={href(place)}>
              <Icon aria-hidden />
              {title}
            </a>
          ))}
      </div>
      <div class="tiles live">
        {grouped(commands, ({ topic }) => topic).map(([topic, those]) => (
          <Card key={topic} title={topic}>
            <ul class="links">
              {those.map(({ words }) => (
                <li key={words}>
                  <Action command={words} look="plain" />
                </li>
              ))}
            </ul>
          </Card>
        ))}
      </div>
    </Screen>
  );
}
