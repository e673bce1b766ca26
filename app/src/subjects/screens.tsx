// Characters, parties, places and units.
import { Coins, Dices, Hourglass, Tent, Trophy } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { isReferee } from '../campaign/identity';
import { type Levelled, type UnitRow, isMine } from '../campaign/overview';
import type { Amount, Day, Name, Player } from '../campaign/values';
import { NextLevel } from '../home/cards';
import { Inventory } from '../items/Inventory';
import { UsualRequests } from '../proposals/ProposalsScreen';
import { Action, mayDo } from '../ui/Action';
import { Badge, Card, Columns, Empty, Facts, Screen, Stack } from '../ui/layout';
import { Markdown } from '../ui/Markdown';
import { NameLink } from '../ui/Prose';
import { Table } from '../ui/Table';
import { capital } from '../ui/words';
import { Tier, Units } from '../world/WorldScreen';
import { Holdings, Manage, Notes, Records, Reports, Trend } from './cards';
import type { Subject } from './subject';

interface Props<Kind> {
  of: Subject & Kind;
}

export const linkTo = (name: Name | null | ''): ComponentChildren => name && <NameLink of={name} />;

function Body({
  of,
  manage,
  own,
  after,
  children,
}: Props<object> & {
  manage: ComponentChildren;
  own?: boolean;
  after?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <Columns>
      <Stack>
        {children}
        <Holdings of={of} />
        {of.kind !== 'troop unit' && <Inventory of={of} own={own} />}
        {after}
        <Trend title="Money over time" of={of} />
        <Records of={of} />
      </Stack>
      <Stack>
        <Notes of={of} />
        <Reports of={of} />
        <Manage of={of}>{manage}</Manage>
      </Stack>
    </Columns>
  );
}

interface Character extends Levelled {
  player: Player | '';
  class: string;
  cha: number;
  money: Amount;
  ap: number;
  party: Name | null;
  session: Name | null;
  army: Name | null;
  standing: string;
  retainer_of: Name | null;
  share: Amount;
  heir: Name | null;
  downtime: string;
}

export function CharacterScreen({ of }: Props<Character>) {
  const { name, standing } = of;
  const actions = (isReferee() || isMine(of.player)) && (
    <>
      <Action command="roll" with={{ '--for': name }} Icon={Dices}>
        Roll
      </Action>
      <Action command="pay" with={{ FROM: name }} Icon={Coins}>
        Spend
      </Action>
      <Action command="award" with={{ NAME: [name] }} Icon={Trophy} />
      {standing === 'active' && (
        <Action command="downtime" with={{ CHARACTER: name }} Icon={Hourglass} orAsk>
          Downtime
        </Action>
      )}
    </>
  );
  const points = of.ap > 0 && (
    <>
      <Action command="ap use" with={{ CHARACTER: [name] }} />
      <Action command="ap give" with={{ CHARACTER: name }} />
    </>
  );
  const manage = (
    <>
      <Action command="character set" with={{ NAME: name }}>
        Change level or details
      </Action>
      {!of.army && <Action command="army raise" with={{ '--general': name }} />}
      {of.party ? (
        <Action command="party leave" with={{ NAME: [name] }}>
          Leave the party
        </Action>
      ) : (
        <Action command="party join" with={{ NAME: [name] }}>
          Join a party
        </Action>
      )}
      {points}
      {standing === 'dead' && (
        <Action command="character die" with={{ NAME: name, dead: true }}>
          Name their heir
        </Action>
      )}
      {standing === 'active' && (
        <>
          <Action command="character retire" with={{ NAME: name }}>
            Retire
          </Action>
          <Action command="character die" with={{ NAME: name }}>
            Record their death
          </Action>
        </>
      )}
    </>
  );
  return (
    <Screen
      title={name}
      over={
        <>
          Level {of.level} {of.class || 'character'}{' '}
          {standing !== 'active' && <Badge look="bad">{standing}</Badge>}
        </>
      }
      actions={actions}
    >
      <Card>
        <Facts
          large
          of={{
            Money: of.money.text,
            XP: of.xp.text,
            'Action points': of.ap > 0 && of.ap,
            Charisma: of.cha,
          }}
        />
        <NextLevel of={of} />
        <Facts
          of={{
            Player: of.player && of.player.text,
            'Their date': of.date.text,
            Party: linkTo(of.party),
            'Playing in': linkTo(of.session),
            Army: linkTo(of.army),
            'Retainer of': linkTo(of.retainer_of),
            'Share of loot': of.share.hundredths !== 100 && of.share.text,
            Heir: linkTo(of.heir),
            Now: capital(of.downtime),
          }}
        />
      </Card>
      <Body
        of={of}
        manage={manage}
        own={isMine(of.player)}
        after={
          !isReferee() &&
          isMine(of.player) &&
          mayDo('propose') && (
            <Card title={`More for ${name}`} look="live">
              <div class="buttons small">
                <UsualRequests of={name} />
                {points}
              </div>
            </Card>
          )
        }
      />
    </Screen>
  );
}

interface Party {
  money: Amount;
  members: { name: Name; player: Player | ''; level: number; date: Day; standing: string }[];
  units: UnitRow[];
}

export function PartyScreen({ of }: Props<Party>) {
  const { name, members } = of;
  const actions = (
    <>
      <Action
        command="session open"
        with={{
          '--with': members
            .filter(({ standing }) => standing === 'active')
            .map((member) => member.name.text),
        }}
        Icon={Tent}
      >
        Open a game
      </Action>
      <Action command="award" with={{ NAME: [name] }} Icon={Trophy} />
      {isReferee() && (
        <Action command="pay" with={{ FROM: name }} Icon={Coins}>
          Spend
        </Action>
      )}
    </>
  );
  const manage = (
    <>
      <Action command="party join" with={{ NAME: [name] }}>
        Add members
      </Action>
      <Action command="party leave" with={{ NAME: [name] }}>
        Remove members
      </Action>
      <Action command="unit add" with={{ '--party': name }} />
      <Action command="assault open" with={{ '--party': name }} />
      <Action command="ap rest" with={{ CHARACTER: [name] }} />
      <Action command="ap milestone" with={{ CHARACTER: [name] }} />
    </>
  );
  return (
    <Screen title={name} over="Party" actions={actions}>
      <Card>
        <Facts large of={{ Purse: of.money.text, 'Its date': of.date.text }} />
      </Card>
      <Body of={of} manage={manage}>
        <Card title="Members">
          {members.length === 0 ? (
            <Empty>Nobody is in it.</Empty>
          ) : (
            <Table
              rows={members}
              columns={[
                {
                  label: 'Character',
                  cell: (member) => (
                    <>
                      <NameLink of={member.name} />{' '}
                      {member.standing !== 'active' && <Badge look="bad">{member.standing}</Badge>}
                    </>
                  ),
                },
                { label: 'Player', cell: ({ player }) => player && player.text },
                { label: 'Level', look: 'number', cell: ({ level }) => level },
                { label: 'Their date', look: 'minor', cell: ({ date }) => date.text },
              ]}
            />
          )}
        </Card>
        {of.units.length > 0 && (
          <Card title="Troop units">
            <Units of={of.units} />
          </Card>
        )}
      </Body>
    </Screen>
  );
}

interface Place {
  owner: Name | null;
  beds: number | null;
  cleared: boolean;
  lost: boolean;
  cramped: boolean;
  about: string;
  url: string;
}

export function PlaceScreen({ of }: Props<Place>) {
  const { name, owner } = of;
  const manage = (
    <>
      <Action command="place set" with={{ NAME: name }}>
        Change it
      </Action>
      {owner && <Action command="army raise" with={{ '--stronghold': name }} />}
    </>
  );
  return (
    <Screen
      title={name}
      over={owner ? 'Stronghold' : 'Place'}
      actions={
        <Action command="session open" with={{ '--place': name }} Icon={Tent}>
          Open a game here
        </Action>
      }
    >
      <Card>
        {of.about && (
          <div class="written">
            <Markdown text={of.about} />
          </div>
        )}
        <Facts
          of={{
            'Web page': of.url && (
              <a href={of.url} target="_blank" rel="noreferrer">
                {of.url}
              </a>
            ),
            Owner: linkTo(owner),
            Beds: owner && (of.beds ?? 'No limit'),
            State: owner && (of.lost ? 'Lost' : of.cleared ? 'Cleared' : 'Not cleared'),
            Room: of.cramped ? 'Cramped: no army can enter' : 'An army can enter',
          }}
        />
      </Card>
      <Body of={of} manage={manage} />
    </Screen>
  );
}

interface Unit {
  tier: string;
  max: string;
  ap: number;
  party: Name | null;
  assault: Name | null;
  won: string;
  members: { name: string; dead: boolean }[];
}

export function UnitScreen({ of }: Props<Unit>) {
  const unit = { UNIT: of.name };
  const manage = (
    <>
      <Action command="unit member" with={unit}>
        Name members, or their deaths
      </Action>
      <Action command="unit transfer" with={unit}>
        Give it to another party
      </Action>
    </>
  );
  return (
    <Screen
      title={of.name}
      over="Troop unit"
      actions={
        <>
          <Action command="ap give" with={unit} />
          {of.ap > 0 && <Action command="ap spend" with={unit} />}
        </>
      }
    >
      <Card>
        <Facts
          of={{
            Tier: <Tier of={of.tier} />,
            'At best': capital(of.max),
            'Action points': of.ap,
            Party: linkTo(of.party),
            'Sent to': linkTo(of.assault),
            'How it was won': of.won,
            Members: of.members
              .map(({ name, dead }) => (dead ? `${name} (dead)` : name))
              .join(', '),
          }}
        />
      </Card>
      <Body of={of} manage={manage} />
    </Screen>
  );
}
