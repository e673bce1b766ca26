import { Eye, Plus } from 'lucide-preact';
import { commandNamed, isReferee, previewNamed } from '../campaign/identity';
import { at, query, refine } from '../shell/address';
import { Holdings, Manage, Notes, Records } from '../subjects/cards';
import { Action } from '../ui/Action';
import { Chip } from '../ui/Chips';
import { Badge, Card, Columns, Empty, Facts, Screen, Stack } from '../ui/layout';
import { NameLink } from '../ui/Prose';
import { count } from '../ui/words';
import { Tier } from '../world/WorldScreen';
import { type Assault, EngageForm } from './forms';

function Positions({ of, open }: { of: Assault; open: boolean }) {
  const covered = query.value.has('covered');
  const secret = of.positions.some(({ hidden, truth }) => hidden && truth);
  return (
    <Card
      title="Positions"
      aside={
        <>
          {secret && (
            <Chip on={!covered} onChange={(on) => refine({ covered: on ? '' : 1 })}>
              <Eye aria-hidden />
              The truth
            </Chip>
          )}
          {open && (
            <Action command="assault post" with={{ '--assault': of.name }} Icon={Plus} look="small">
              Position
            </Action>
          )}
        </>
      }
    >
      {of.positions.length === 0 && (
        <Empty>No enemies are posted yet. The referee adds a position, with who holds it.</Empty>
      )}
      {of.positions.map(({ name, enemies, points, hidden, truth }) => {
        const there = { '--assault': of.name, POSITION: name };
        return (
          <div key={name} class="force">
            <div class="heading">
              <h3>{name}</h3>
              {points === 0 && !hidden ? (
                <Badge look="good">clear</Badge>
              ) : (
                <small>{count(points, 'point')}</small>
              )}
            </div>
            {(points > 0 || hidden) && (
              <Facts
                of={{
                  [hidden ? 'Believed' : 'Known']: enemies,
                  'In truth, sealed': hidden && !covered && truth && (
                    <span class="bad">{truth}</span>
                  ),
                }}
              />
            )}
            {open && (
              <div class="buttons small">
                <Action command="assault post" with={there}>
                  Reinforce
                </Action>
                {(points > 0 || hidden) && (
                  <Action command="assault thin" with={there}>
                    Draw off
                  </Action>
                )}
                {hidden && (
                  <Action command="assault intel" with={there}>
                    Scouting
                  </Action>
                )}
              </div>
            )}
          </div>
        );
      })}
    </Card>
  );
}

function Troops({ of, open }: { of: Assault; open: boolean }) {
  const units = open ? of.troops : of.units;
  return (
    <Card
      title="Units"
      aside={
        open && (
          <Action command="unit add" with={{ '--party': of.party?.text }} Icon={Plus} look="small">
            Unit
          </Action>
        )
      }
    >
      {units.length === 0 && (
        <Empty>{open ? 'The party has no troop units yet.' : 'None was sent.'}</Empty>
      )}
      {units.map(({ name, tier, max, ap }) => (
        <div key={name.id} class="force">
          <div class="heading">
            <h3>
              <NameLink of={name} />
            </h3>
            <span>
              {of.units.some((sent) => sent.name.id === name.id) && <Badge look="warm">sent</Badge>}{' '}
              <Tier of={tier} />
            </span>
          </div>
          <small>
            At best {max}, with {count(ap, 'action point')}.
          </small>
          {open && tier !== 'destroyed' && (
            <div class="buttons small">
              <Action command="ap give" with={{ UNIT: name.text }}>
                Give points
              </Action>
              {ap > 0 && (
                <>
                  <Action command="ap spend" with={{ UNIT: name.text, USE: 'heal' }}>
                    Heal
                  </Action>
                  <Action command="ap spend" with={{ UNIT: name.text, USE: 'raise' }}>
                    Raise its best
                  </Action>
                </>
              )}
            </div>
          )}
        </div>
      ))}
      {open && of.givers.length > 0 && (
        <>
          <h3>The characters’ action points</h3>
          <Facts of={Object.fromEntries(of.givers.map(({ name, ap }) => [name.text, ap]))} />
        </>
      )}
    </Card>
  );
}

export function AssaultScreen({ of }: { of: Assault }) {
  const open = of.state === 'open';
  const forecasts =
    open &&
    at.value === undefined &&
    (commandNamed('assault engage') ?? previewNamed('assault engage'));
  const actions = open && (
    <>
      {of.rests > 0 && <Action command="assault cover" with={{ '--assault': of.name }} />}
      <Action command="assault close" with={{ ASSAULT: of.name }}>
        Close the assault
      </Action>
    </>
  );
  return (
    <Screen
      title={of.name}
      over={
        <>
          Assault
          {of.party && (
            <>
              {' '}
              by <NameLink of={of.party} />
            </>
          )}{' '}
          <Badge look={of.state === 'lost' ? 'bad' : 'good'}>{open ? 'under way' : of.state}</Badge>
        </>
      }
      actions={actions}
    >
      <Columns even>
        <Positions of={of} open={open} />
        <Troops of={of} open={open} />
      </Columns>
      {forecasts && (
        <Card title={isReferee() ? 'Send units in' : 'Try a forecast'} look="live">
          <EngageForm words="assault engage" given={{ '--assault': of.name }} assault={of} />
        </Card>
      )}
      <Columns>
        <Records of={of} />
        <Stack>
          <Holdings of={of} />
          <Notes of={of} />
          <Manage of={of} />
        </Stack>
      </Columns>
    </Screen>
  );
}
