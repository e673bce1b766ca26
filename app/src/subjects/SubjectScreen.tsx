import type { FunctionComponent } from 'preact';
import { ArmyScreen } from '../army/ArmyScreen';
import { AssaultScreen } from '../assault/AssaultScreen';
import { BattleScreen } from '../battle/BattleScreen';
import { UpkeepScreen } from '../between/UpkeepScreen';
import type { Asked } from '../campaign/ask';
import { GamesScreen } from '../games/GamesScreen';
import { ItemScreen } from '../items/ItemScreen';
import { SessionScreen } from '../session/SessionScreen';
import { size } from '../campaign/connection';
import { at, href } from '../shell/address';
import { Empty, Screen, Unanswered } from '../ui/layout';
import { CharacterScreen, PartyScreen, PlaceScreen, UnitScreen } from './screens';
import { useSubject } from './subject';

const SCREENS: Record<string, FunctionComponent<{ of: never }>> = {
  character: CharacterScreen,
  party: PartyScreen,
  place: PlaceScreen,
  'troop unit': UnitScreen,
  army: ArmyScreen,
  battle: BattleScreen,
  assault: AssaultScreen,
  'game session': SessionScreen,
  upkeep: UpkeepScreen,
};

/** In place of a screen whose subject has not come, or is not there on the date. */
export function Missing({ asked, id }: { asked: Asked<unknown>; id?: number }) {
  if (asked.failure?.code !== 'unknown') return <Unanswered asked={asked} />;
  const past = at.value !== undefined;
  return (
    <Screen title={past ? 'This is not here on that date' : 'This is not in the campaign'}>
      <Empty>
        {past ? 'It came later, or was taken back.' : 'It was taken back, or the address is wrong.'}{' '}
        {/* A subject's id is the number of the entry that made it. */}
        {id !== undefined && id <= size.value && (
          <a href={href(`/entry/${id}`, { at: undefined })}>See the entry that made it.</a>
        )}
      </Empty>
    </Screen>
  );
}

export function SubjectScreen({ who }: { who: string | { id: number } }) {
  const asked = useSubject(who);
  const subject = asked.data;
  if (!subject) return <Missing asked={asked} id={typeof who === 'string' ? undefined : who.id} />;
  // A name may be that of something which is no subject.
  if (subject.kind === 'item') return <ItemScreen name={subject.name} />;
  if (subject.kind === 'planned game') return <GamesScreen />;
  const Chosen = SCREENS[subject.kind] ?? PlaceScreen;
  return <Chosen of={subject as never} />;
}
