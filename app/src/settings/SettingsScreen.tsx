import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useAskNow } from '../campaign/ask';
import { become, forgetToken, guest, isReferee, knownTokens, token } from '../campaign/identity';
import { useSpan } from '../campaign/overview';
import { published } from '../campaign/source';
import { Action } from '../ui/Action';
import { Download } from '../ui/Download';
import { Badge, Card, Empty, Loaded, Screen, Tabs, tabIn } from '../ui/layout';
import { NameLinks } from '../ui/Prose';
import { FullCheck } from './FullCheck';
import { type Players, type Rules, ruleTitle } from './forms';

function Setting({
  title,
  about,
  children,
}: {
  title: ComponentChildren;
  about: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <li>
      <div>
        <strong>{title}</strong>
        <small class="under">{about}</small>
      </div>
      <div class="buttons">{children}</div>
    </li>
  );
}

function HouseRules() {
  return (
    <Card
      title="House rules"
      aside={
        <>
          <Action command="rules set" with={{ NAME: 'tables' }} look="small">
            Use a game’s tables
          </Action>
          <Action command="rules set" with={{ levels: true }} look="small">
            Give a class its levels
          </Action>
        </>
      }
    >
      <Loaded asked={useAskNow<Rules>('rules')}>
        {({ rules }) => (
          <ul class="settings">
            {rules.map(({ name, meaning, value }) => (
              <Setting key={name} title={ruleTitle(name)} about={meaning}>
                <code>{value}</code>
                <Action command="rules set" with={{ NAME: name, VALUE: value }} look="small">
                  Change
                </Action>
              </Setting>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

function PlayersAndLinks() {
  return (
    <Card
      title="Players and invitations"
      aside={<Action command="invite" Icon={Plus} look="primary" />}
    >
      <Loaded asked={useAskNow<Players>('players')}>
        {({ players }) =>
          players.length === 0 ? (
            <Empty>There are no players yet.</Empty>
          ) : (
            <ul class="settings">
              {players.map(({ name, characters, invited }) => (
                <Setting
                  key={name.player}
                  title={
                    <>
                      {name.text} {invited && <Badge look="good">has a {invited}’s link</Badge>}
                    </>
                  }
                  about={characters.length > 0 ? <NameLinks of={characters} /> : 'No characters'}
                >
                  <Action
                    command="invite"
                    with={{ NAME: name.text, '--role': invited || 'player' }}
                    look="small"
                  >
                    {invited ? 'New link' : 'Invite'}
                  </Action>
                  <Action command="player rename" with={{ OLD: name.text }} look="small">
                    Rename
                  </Action>
                  {invited && (
                    <Action command="revoke" with={{ NAME: name.text }} look="small">
                      Revoke
                    </Action>
                  )}
                </Setting>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

function Backups() {
  const name = `${useSpan().data?.campaign ?? 'campaign'} ${new Date().toLocaleDateString('sv')}`;
  return (
    <Card title="Backups and exports">
      <ul class="settings">
        {isReferee() && (
          <Setting
            title="The backup"
            about="The whole campaign in one file, with all that is sealed. Keep it somewhere other than this computer, and away from the players."
          >
            <Download
              command="export archive"
              values={{ '--output': 'backup' }}
              name={`${name}.muster-archive`}
            >
              Download the backup
            </Download>
          </Setting>
        )}
        <Setting
          title="The players’ copy"
          about="Everything but what is sealed. Anyone with Muster can check every roll in it."
        >
          <Download
            command="export archive"
            values={{ '--output': 'copy', '--players': true }}
            name={`${name} for players.muster-archive`}
          >
            Download the copy
          </Download>
        </Setting>
        <Setting
          title="The accounts"
          about="Every movement of money, for the programs ledger and hledger."
        >
          <Download command="export journal" name={`${name}.journal`}>
            Download the journal
          </Download>
        </Setting>
        <Setting
          title="The signed head"
          about="A few lines that stand for the books as they are now. With it you can prove later that nothing was rewritten."
        >
          <Download command="head" name={`${name} head.txt`}>
            Download the head
          </Download>
        </Setting>
        {isReferee() && (
          <Setting
            title="A full check"
            about="Replays the whole campaign, and checks every die and outcome."
          >
            <FullCheck />
          </Setting>
        )}
      </ul>
    </Card>
  );
}

function You() {
  const others = Object.entries(knownTokens()).filter(([, other]) => other !== token);
  return (
    <Card title={`You are ${guest.value?.name}, a ${guest.value?.role}`}>
      <p>
        This browser remembers your link. On a computer that others use, sign out when you are done.
        You will need your link to come back.
      </p>
      <div class="buttons">
        {others.map(([who, other]) => (
          <button key={who} onClick={() => become(other)}>
            Switch to {who}
          </button>
        ))}
        <button
          onClick={() => {
            forgetToken();
            become();
          }}
        >
          Sign out
        </button>
      </div>
    </Card>
  );
}

const TABS = { rules: 'House rules', players: 'Players', backups: 'Backups', you: 'You' };
const PANES = { rules: HouseRules, players: PlayersAndLinks, backups: Backups, you: You };

export function SettingsScreen() {
  const Pane = PANES[published ? 'rules' : tabIn(TABS)];
  return (
    <Screen title="Settings">
      {!published && (
        <div class="live">
          <Tabs tabs={TABS} label="Settings" />
        </div>
      )}
      <Pane />
      <small>
        <a href="notices.txt">The libraries in this app, and their licences</a>
      </small>
    </Screen>
  );
}
