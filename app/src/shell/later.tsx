// All that the home screen can do without. A served app fetches it once that screen is up.
import { computed } from '@preact/signals';
import { Route, Router, Switch } from 'wouter-preact';
import { SoldierScreen } from '../army/SoldierScreen';
import { AuditScreen } from '../audit/AuditScreen';
import { AllUpkeepScreen } from '../between/UpkeepScreen';
import { CalendarScreen } from '../calendar/CalendarScreen';
import { ChronicleScreen } from '../chronicle/ChronicleScreen';
import { FormScreen } from '../forms/FormScreen';
import { GamesScreen } from '../games/GamesScreen';
import { ImportScreen } from '../imports/ImportScreen';
import { ItemScreen } from '../items/ItemScreen';
import { ItemsScreen } from '../items/ItemsScreen';
import { DiceScreen } from '../leaders/DiceScreen';
import { LeadersScreen } from '../leaders/LeadersScreen';
import { ProposalsScreen } from '../proposals/ProposalsScreen';
import { SettingsScreen } from '../settings/SettingsScreen';
import { SubjectScreen } from '../subjects/SubjectScreen';
import { WorldScreen } from '../world/WorldScreen';
import { Empty, Screen } from '../ui/layout';
import { go, path, query } from './address';
import { MoreScreen } from './MoreScreen';

export { Search } from './Search';

const usePath = (): [string, (place: string) => void] => [path.value, (place) => go(`#${place}`)];

const itemName = computed(() => query.value.get('name') ?? '');

export function OtherScreens() {
  const item = itemName.value;
  return (
    <Router hook={usePath}>
      <Switch>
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
    </Router>
  );
}
