// What players have asked for, and a referee's answers.
import { Check } from 'lucide-preact';
import { useAskNow } from '../campaign/ask';
import { guest, isReferee } from '../campaign/identity';
import { isMine, sole, useOwn } from '../campaign/overview';
import { performAtOnce } from '../campaign/perform';
import type { Entry, EntryLink, Player, Written } from '../campaign/values';
import { Entries } from '../chronicle/Entries';
import { Refusal } from '../forms/Refusal';
import { href } from '../shell/address';
import { Action, mayDo } from '../ui/Action';
import { Card, Columns, Empty, Loaded, Screen } from '../ui/layout';
import { Prose, Sentences } from '../ui/Prose';
import { usePaged } from '../ui/Table';

interface Proposal {
  entry: EntryLink;
  author: Player;
  text: string;
}

export interface Proposals {
  proposals: Proposal[];
  answers: Entry[];
}

export const useProposals = (wanted = true) =>
  useAskNow<Proposals>('proposals', wanted ? { '--all': true } : null);

/** A referee sees what it would do now, and one tap does just that. */
function Approval({ of: { entry, text } }: { of: Proposal }) {
  const which = { ENTRY: entry.text };
  const { data, failure } = useAskNow<Written>('approve', { ...which, '--dry-run': true });
  return (
    <>
      {data ? <Sentences of={data.text.slice(1)} /> : <p>{text}</p>}
      {data?.text.length === 1 && <p>{text}</p>}
      {failure && <Refusal failure={{ ...failure, next: undefined }} />}
      <div class="buttons small">
        <button
          class="primary"
          disabled={!data}
          onClick={() => void performAtOnce('approve', { ...which, '--expect': data?.preview })}
        >
          <Check aria-hidden />
          Approve
        </button>
        <Action command="decline" with={which}>
          Decline
        </Action>
      </div>
    </>
  );
}

function Waiting({ of, page }: { of: Proposal[]; page: number }) {
  const [drawn, more] = usePaged(of, page);
  return (
    <>
      <ul class="asks">
        {drawn.map((proposal) => (
          <li key={proposal.entry.entry}>
            <small>
              {proposal.author.text} asks, in entry <Prose of={proposal.entry} />
            </small>
            {isReferee() ? <Approval of={proposal} /> : <p>{proposal.text}</p>}
            {!isReferee() && isMine(proposal.author) && (
              <div class="buttons small">
                <button
                  onClick={() =>
                    void performAtOnce('decline', {
                      ENTRY: proposal.entry.text,
                      '--reason': 'It is no longer wanted.',
                    })
                  }
                >
                  Withdraw
                </button>
              </div>
            )}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** For the home screen: all of them for a referee, and a player's own. */
export function Approvals({ of: { proposals } }: { of: Proposals }) {
  const theirs = proposals.filter(({ author }) => isReferee() || isMine(author));
  if (theirs.length === 0) return null;
  return (
    <Card
      title={isReferee() ? 'Waiting for your approval' : 'You have asked'}
      aside={<a href={href('/proposals')}>All requests</a>}
      look="live"
    >
      <Waiting of={theirs} page={4} />
    </Card>
  );
}

/** What players most often need approval for. `of` is the character, if that is known. */
export function UsualRequests({ of }: { of?: string }) {
  return (
    <>
      <Action command="award" with={of ? { NAME: [of] } : {}} orAsk>
        Ask for XP or money
      </Action>
      <Action command="character set" with={{ NAME: of }} orAsk>
        Ask for a new level
      </Action>
      <Action command="item add" with={{ '--to': of }} orAsk>
        Ask for an item
      </Action>
    </>
  );
}

function AskFor() {
  const own = useOwn();
  if (!own || !mayDo('propose')) return null;
  const player = guest.value?.name;
  return (
    <Card title="Ask the referee">
      <div class="buttons small">
        <UsualRequests of={sole(own)} />
        <Action command="item sell" orAsk />
        <Action command="downtime" orAsk />
        <Action command="character add" with={{ '--player': player }} orAsk />
        <a class="button" href={href('/more', { tab: 'ask' })}>
          Something else
        </a>
      </div>
    </Card>
  );
}

export function ProposalsScreen() {
  return (
    <Screen title="Requests">
      <AskFor />
      <Loaded asked={useProposals()}>
        {({ proposals, answers }) => (
          <Columns>
            <Card title="Waiting for a referee">
              {proposals.length === 0 && (
                <Empty>
                  Nothing is waiting. What a player may not do at once, they can ask for.
                </Empty>
              )}
              <Waiting of={proposals} page={10} />
            </Card>
            <Card title="The latest answers">
              <Entries of={answers} empty="No request has been answered yet." />
            </Card>
          </Columns>
        )}
      </Loaded>
    </Screen>
  );
}
