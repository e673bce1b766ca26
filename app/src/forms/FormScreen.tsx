import type { FunctionComponent } from 'preact';
import { ARMY_FORMS } from '../army/forms';
import { ASSAULT_FORMS } from '../assault/forms';
import { BATTLE_FORMS } from '../battle/forms';
import { BETWEEN_FORMS } from '../between/forms';
import { BOOK_FORMS } from '../books/forms';
import { type Command, commandNamed, guest, previewNamed } from '../campaign/identity';
import { titleOf } from '../campaign/titles';
import type { Values } from '../campaign/values';
import { TAKEBACK_FORMS } from '../chronicle/forms';
import { GAME_FORMS } from '../games/forms';
import { ImportForm } from '../imports/ImportScreen';
import { ITEM_FORMS } from '../items/forms';
import { SESSION_FORMS } from '../session/forms';
import { SETTINGS_FORMS } from '../settings/forms';
import { query } from '../shell/address';
import { Card, Empty, Screen } from '../ui/layout';
import { GeneratedForm, GeneratedView } from './Generated';
import { plain } from './plain';

export interface FormProps {
  words: string;
  /** What the screen that opened it has filled in. */
  given: Values;
}

export type Forms = Record<string, FunctionComponent<FormProps>>;

const designed = (): Forms => ({
  ...ARMY_FORMS,
  ...ASSAULT_FORMS,
  ...BATTLE_FORMS,
  ...BETWEEN_FORMS,
  ...BOOK_FORMS,
  ...GAME_FORMS,
  ...ITEM_FORMS,
  ...SESSION_FORMS,
  ...SETTINGS_FORMS,
  ...TAKEBACK_FORMS,
  'import awards': ImportForm,
  'import characters': ImportForm,
  'import items': ImportForm,
});

/** Whether it is offered by itself. Requests and the other views have screens of their own. */
export const hasForm = ({ words, writes }: Command): boolean =>
  writes
    ? !['propose', 'approve', 'decline'].includes(words)
    : ['invite', 'revoke', 'odds', 'diff'].includes(words);

function givenValues(): Values {
  try {
    return { ...(JSON.parse(query.value.get('with') ?? '{}') as Values) };
  } catch {
    return {};
  }
}

export function FormScreen({ words }: { words: string }) {
  const command = commandNamed(words) ?? previewNamed(words);
  if (!guest.value) return <p class="loading">Loading…</p>;
  if (!command || !(hasForm(command) || words in designed()))
    return (
      <Screen title="That is not yours to do">
        <Empty>Ask your referee.</Empty>
      </Screen>
    );
  const given = givenValues();
  const Designed = designed()[words];
  const Chosen = Designed ?? (command.writes ? GeneratedForm : GeneratedView);
  return (
    <Screen title={titleOf(words, given)}>
      {!Designed && command.details && <p class="lead">{plain(command.details)}</p>}
      {!commandNamed(words) && (
        <p class="lead">This needs a referee’s approval. Nothing changes until you have it.</p>
      )}
      <Card>
        <Chosen key={JSON.stringify(given)} words={words} given={given} />
      </Card>
    </Screen>
  );
}
