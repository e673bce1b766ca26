import { FIRST_ROLLS } from '../campaign/pages';
import { Check, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import type { Entry, EntryLink, Sentence } from '../campaign/values';
import { EntryActions } from '../chronicle/Entries';
import { useExtras } from '../extras/load';
import { at, href } from '../shell/address';
import { Faces } from '../ui/bars';
import { Copyable } from '../ui/Copyable';
import { Download } from '../ui/Download';
import {
  Card,
  Columns,
  Empty,
  Facts,
  Loaded,
  Screen,
  ShowAll,
  Stack,
  showsAll,
} from '../ui/layout';
import { Prose } from '../ui/Prose';
import { usePaged } from '../ui/Table';
import { count } from '../ui/words';
import { type Roll, type Rolled, Rolls, rollsIn } from './Rolls';

interface Related {
  entry: EntryLink;
  author: string;
  text: string;
}

interface Audit extends Rolled, Omit<Entry, 'text'> {
  story: Sentence;
  asked_by: string;
  asked_in: EntryLink | null;
  revealed_in: number;
  voided_by: EntryLink | null;
  rulings: Related[];
  replaced_rolls: Related[];
  dice: { sides: number; face: number; roll: EntryLink }[];
  table_dice: boolean;
  committed_in: EntryLink | null;
  seed: string;
  commitment: string;
  cut: string;
}

function Explained({ roll, audit }: { roll: Roll; audit: Audit }) {
  const dice = audit.dice.filter((die) => die.roll.text === roll.roll.text);
  return (
    <Card title={`Roll ${roll.roll.text}`}>
      <p>
        <Faces of={dice.slice(0, 100)} />
      </p>
      <div class="explained">
        <Facts
          of={{
            'What it was for': roll.why,
            'The rule': roll.rule,
            'The score, part by part': roll.score,
            'The dice': roll.working,
            So: <strong>{roll.outcome}</strong>,
          }}
        />
      </div>
    </Card>
  );
}

function ManyRolls({ audit }: { audit: Audit }) {
  const [rolls, more] = usePaged(showsAll() ? audit.rolls : audit.rolls.slice(0, FIRST_ROLLS), 20);
  return (
    <Card title={count(rollsIn(audit), 'roll')}>
      {[...new Set(rolls.map(({ rule }) => rule))].map(
        (rule) =>
          rule && (
            <p key={rule} class="lead">
              {rule}
            </p>
          ),
      )}
      <Rolls rolls={rolls} fighters={audit.fighters} />
      {more || (rolls.length < rollsIn(audit) && <ShowAll>Show every roll</ShowAll>)}
    </Card>
  );
}

function Checked({ holds, children }: { holds: boolean; children: ComponentChildren }) {
  return (
    <li class={holds ? 'good' : 'bad'}>
      {holds ? <Check aria-label="Holds" /> : <X aria-label="Fails" />}
      <p>{children}</p>
    </li>
  );
}

function Checks({ audit }: { audit: Audit }) {
  const extras = useExtras();
  const seeded = audit.committed_in;
  const check = useMemo(() => seeded && extras?.checkDice(audit), [audit, extras]);
  if (audit.table_dice)
    return (
      <p>These were real dice, typed in. Nothing can check them but the people who saw them.</p>
    );
  if (!seeded)
    return (
      <p>
        {audit.sealed
          ? 'Any dice in it can be checked once it is revealed.'
          : 'No dice were rolled.'}
      </p>
    );
  if (!check) return <p class="loading">Checking…</p>;
  return (
    <>
      <p>Your own browser has just done these checks.</p>
      <ul class="checks">
        <Checked holds={check.fixed}>
          The dice come from a secret number, the seed. Its fingerprint was written down beforehand,
          in entry <Prose of={seeded} />, and the seed{' '}
          {check.fixed ? 'matches it. So it was not chosen afterwards.' : 'does NOT match it.'}
        </Checked>
        <Checked holds={check.faces}>
          Worked out again from that seed,{' '}
          {audit.dice.length === 1
            ? 'the die comes'
            : `all ${count(audit.dice.length, 'die', 'dice')} come`}{' '}
          out {check.faces ? 'the same.' : 'DIFFERENTLY.'}
        </Checked>
      </ul>
      <p>
        {audit.cut
          ? 'Words from whoever rolled were mixed in too, so the seed alone did not foretell the dice.'
          : 'So the dice were not changed. The seed is kept on the referee’s computer, though, and these checks cannot show that nobody looked at it first.'}
      </p>
      <details>
        <summary>The numbers</summary>
        <div class="explained">
          <Facts
            of={{
              Seed: <code>{audit.seed}</code>,
              Fingerprint: <code>{audit.commitment}</code>,
              'Words mixed in': audit.cut,
            }}
          />
        </div>
      </details>
    </>
  );
}

function RelatedEntries({ title, of }: { title: string; of: Related[] }) {
  return of.length === 0 ? null : (
    <Card title={title}>
      {of.map(({ entry, author, text }) => (
        <p key={entry.entry}>
          Entry <Prose of={entry} />, by {author}: {text}
        </p>
      ))}
    </Card>
  );
}

export function AuditScreen({ address }: { address: string }) {
  const [number = '', place] = address.split('.');
  const asked = useAskNow<Audit>('audit', {
    ENTRY: number,
    '--all': showsAll() || Number(place) > FIRST_ROLLS,
  });
  const key = useAskNow<{ key: string }>('head').data?.key;
  const title = place ? `Roll ${address}` : `Entry ${number}`;
  const later = (asked.data?.date?.day ?? -Infinity) > (at.value ?? Infinity);
  if (later)
    return (
      <Screen title={title} over="Audit">
        <Empty>This had not happened yet.</Empty>
      </Screen>
    );
  return (
    <Screen title={title} over="Audit" actions={asked.data && <EntryActions of={asked.data} />}>
      <Loaded asked={asked}>
        {(audit) => {
          const one =
            audit.rolls.length === 1
              ? audit.rolls[0]
              : audit.rolls.find(({ roll }) => roll.text === address);
          return (
            <Columns>
              <Stack>
                <Card>
                  {audit.voided_by && (
                    <p class="refusal">
                      This is void: entry&nbsp;
                      <Prose of={audit.voided_by} />
                      &nbsp;took it back.
                    </p>
                  )}
                  <div class="written lead">
                    <Prose of={audit.story} marked={audit.kind === 'note'} />
                  </div>
                  <Facts
                    of={{
                      'In the world': audit.date?.text,
                      'Asked for by': audit.asked_in && (
                        <a href={href(`/entry/${audit.asked_in.entry}`)}>
                          {audit.asked_by}, in entry {audit.asked_in.text}
                        </a>
                      ),
                      [audit.asked_in ? 'Approved by' : 'Entered by']: audit.author,
                      'Entered at': audit.time,
                      Sealed: audit.sealed
                        ? 'Players see only that it was made'
                        : audit.revealed_in > 0 && (
                            <a href={href(`/entry/${audit.revealed_in}`)}>
                              Until entry {audit.revealed_in}
                            </a>
                          ),
                    }}
                  />
                </Card>
                {one ? (
                  <Explained roll={one} audit={audit} />
                ) : (
                  audit.rolls.length > 0 && <ManyRolls audit={audit} />
                )}
                {one && audit.rolls.length > 1 && (
                  <p>
                    <a href={href(`/entry/${number}`)}>All {rollsIn(audit)} rolls of this entry</a>
                  </p>
                )}
                <RelatedEntries title="Rulings in force" of={audit.rulings} />
                <RelatedEntries
                  title="It may replace these voided rolls"
                  of={audit.replaced_rolls}
                />
              </Stack>
              <Stack>
                <Card title="Were the dice honest?">
                  <Checks audit={audit} />
                </Card>
                <Card title="Receipt">
                  <p>
                    A receipt is a small signed file that proves this entry is in the campaign’s
                    books. Keep it with the key, and anyone with Muster can check it, even without
                    the campaign.
                  </p>
                  <Download
                    command="receipt"
                    values={{ ENTRY: address }}
                    name={`entry-${address}.tlog-proof`}
                  >
                    Download the receipt
                  </Download>
                  <div class="field">
                    <span class="label">The campaign’s key</span>
                    <Copyable label="The campaign’s key" text={key ?? ''} />
                  </div>
                </Card>
              </Stack>
            </Columns>
          );
        }}
      </Loaded>
    </Screen>
  );
}
