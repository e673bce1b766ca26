import { ChevronLeft, ChevronRight, Dices, Swords } from 'lucide-preact';
import { Rolls, rollsIn } from '../audit/Rolls';
import { useAskNow } from '../campaign/ask';
import { performAtOnce } from '../campaign/perform';
import { published } from '../campaign/source';
import { useDraft } from '../forms/draft';
import { href, numberIn, refine } from '../shell/address';
import { Holdings, Manage, Notes } from '../subjects/cards';
import { Action, mayDo } from '../ui/Action';
import { Meter } from '../ui/bars';
import { Chip } from '../ui/Chips';
import { Badge, Card, Columns, Screen, Stack } from '../ui/layout';
import { NameLink, Prose } from '../ui/Prose';
import { capital, count, figure } from '../ui/words';
import { type Battle, type Group, SIDES } from './battle';
import { Odds } from './Odds';

function GroupCard({ of, battle }: { of: Group; battle?: string }) {
  const { name, strength, standing, dead, fled, withdrawn } = of;
  const losses = Object.entries({ dead, fled, withdrawn })
    .filter(([, number]) => number > 0)
    .map(([what, number]) => `${figure(number)} ${what}`);
  const these = { BATTLE: battle, '--group': [name] };
  return (
    <div class={standing > 0 ? 'force' : 'force gone'}>
      <div class="heading">
        <h3>{of.army ? <NameLink of={{ ...of.army, text: name }} /> : name}</h3>
        <p>
          <strong class="big">{figure(standing)}</strong> <small>of {figure(strength)}</small>
        </p>
      </div>
      <Meter
        parts={[
          [of.side === 1 ? 'ours' : 'foe', standing / strength],
          ['away', (fled + withdrawn) / strength],
        ]}
      />
      {losses.length > 0 && <p>{losses.join(', ')}</p>}
      {of.morale !== null && (
        <small>
          Morale {of.morale_parts}.
          {of.deaths_until_check &&
            ` The next check comes after ${count(of.deaths_until_check, 'more death')}.`}
        </small>
      )}
      {of.tactic_list.length > 0 && (
        <p>{of.tactic_list.map((tactic) => [<Badge key={tactic}>{tactic}</Badge>, ' '])}</p>
      )}
      {battle && standing > 0 && (
        <div class="buttons small live">
          <Action command="battle order" with={these}>
            Orders
          </Action>
          <Action command="battle scare" with={these} />
          <Action command="battle kill" with={{ ...these, '--group': name }}>
            Deaths
          </Action>
          <Action command="battle withdraw" with={these} />
        </div>
      )}
    </div>
  );
}

function Controls({ of }: { of: Battle }) {
  const [{ real }, change] = useDraft('real dice', { real: false });
  const BATTLE = of.name;
  const fight = (command: string) => () =>
    void performAtOnce(command, { BATTLE, '--dice': real ? 'ask' : undefined });
  const shoots = of.groups.some(
    ({ standing, tactic_list }) => standing > 0 && tactic_list.includes('ranged'),
  );
  return (
    <div class="buttons controls live">
      {!of.decided && (
        <>
          <button class="primary" onClick={fight('battle round')}>
            <Swords aria-hidden />
            Fight round {of.round + 1}
          </button>
          {shoots && <button onClick={fight('battle volley')}>Volley</button>}
          <button onClick={fight('battle fight')}>Fight it out</button>
        </>
      )}
      <Action command="battle end" with={{ BATTLE }} look={of.decided ? 'primary' : undefined} />
      <Action command="battle join" with={{ BATTLE }}>
        Reinforce
      </Action>
      {!of.decided && (
        <Chip on={real} onChange={(on) => change({ real: on })}>
          <Dices aria-hidden />
          Real dice
        </Chip>
      )}
    </div>
  );
}

/** Its last step is no step at all in the address, so that the screen follows new rounds from there. */
function Replay({ steps, place }: { steps: number[]; place: number }) {
  const turn = (to: number) => refine({ step: to < steps.length - 1 ? steps[to] : undefined });
  return (
    <div class="turner">
      <button
        class="icon"
        aria-label="The step before"
        disabled={place === 0}
        onClick={() => turn(place - 1)}
      >
        <ChevronLeft aria-hidden />
      </button>
      <input
        type="range"
        aria-label="Step of the battle"
        min={0}
        max={steps.length - 1}
        value={place}
        onInput={({ currentTarget }) => turn(currentTarget.valueAsNumber)}
      />
      <button
        class="icon"
        aria-label="The step after"
        disabled={place === steps.length - 1}
        onClick={() => turn(place + 1)}
      >
        <ChevronRight aria-hidden />
      </button>
      <small>
        Step {place + 1} of {steps.length}
      </small>
    </div>
  );
}

export function BattleScreen({ of: latest }: { of: Battle }) {
  const { steps } = latest;
  const place = steps.slice(0, -1).indexOf(numberIn('step') ?? 0);
  const then = useAskNow<Battle>(
    'status',
    place < 0 ? null : { NAME: { id: latest.id }, '--as-of': steps[place] },
  );
  const battle = then.data ?? latest;
  const running = place < 0 && !battle.ended;
  const entry = battle.steps.at(-1);
  const fighters = battle.groups.reduce((sum, { standing }) => sum + standing, 0);
  const ground = [
    battle.front > 0 && `a front of ${battle.front}`,
    battle.no_room && 'no room for mounts',
  ]
    .filter(Boolean)
    .map((fact) => ` · ${fact}`);
  return (
    <Screen
      title={latest.name}
      over={
        <>
          Battle · {battle.date.text}
          {ground}
        </>
      }
    >
      <Card>
        <div class="heading">
          <h2>
            {capital(battle.state)}
            {battle.round > 0 && `, after ${count(battle.round, 'round')}`}
          </h2>
          {place >= 0 && <Badge look="warm">replay</Badge>}
        </div>
        {running && mayDo('battle round') && <Controls of={battle} />}
        {steps.length > 1 && <Replay steps={steps} place={place < 0 ? steps.length - 1 : place} />}
        <div class={then.stale ? 'sides stale' : 'sides'}>
          {SIDES.map((title, side) => (
            <section key={title} class={`side side-${side + 1}`}>
              <h2 class="over">{title}</h2>
              {battle.groups
                .filter((group) => group.side === side + 1)
                .map((group) => (
                  <GroupCard
                    key={group.name}
                    of={group}
                    battle={running && mayDo('battle order') ? battle.name : undefined}
                  />
                ))}
            </section>
          ))}
        </div>
      </Card>
      <Columns>
        <Card
          title="What happened in this step"
          aside={<a href={href(`/entry/${entry}`)}>Audit entry {entry}</a>}
        >
          <p>
            <Prose of={battle.step} />
          </p>
          <Rolls {...battle} />
          {rollsIn(battle) > battle.rolls.length && (
            <p>
              <a href={href(`/entry/${entry}`)}>All {figure(rollsIn(battle))} rolls</a>
            </p>
          )}
        </Card>
        <Stack>
          {running && !battle.decided && !published && (
            <Card title="The odds from here" look="live">
              <Odds of={{ BATTLE: { id: battle.id } }} fighters={fighters} />
            </Card>
          )}
          <Holdings of={battle} />
          <Notes of={latest} />
          <Manage of={battle} />
        </Stack>
      </Columns>
    </Screen>
  );
}
