// Builds the two sides of a battle.
import { Plus, X } from 'lucide-preact';
import type { Army } from '../army/army';
import { useAskNow } from '../campaign/ask';
import { useGlance } from '../campaign/overview';
import type { Values } from '../campaign/values';
import { Chip, PickOne } from '../ui/Chips';
import { count } from '../ui/words';
import { SIDES } from './battle';
import { Tactics } from './Tactics';

/** An army, one of its groups, or a band that is made up for the battle. */
export interface Force {
  side: number;
  army?: string;
  group?: string;
  name?: string;
  count?: string;
  level?: string;
  morale?: string;
  fearless?: boolean;
  tactics: string[];
}

export const bandOn = (side: number): Force => ({
  side,
  name: '',
  count: '10',
  level: '1',
  morale: '8',
  tactics: [],
});

const isWhole = ({ army, name, count: size, level, morale, fearless }: Force) =>
  !!army || [name, size, level, fearless ? 'none' : morale].every((part) => part?.trim());

function typed({
  army,
  group,
  name,
  count: size,
  level,
  morale,
  fearless,
  tactics,
}: Force): string {
  if (army)
    return `${army}${group ? `/${group}` : ''}${tactics.length > 0 ? `: ${tactics.join(' ')}` : ''}`;
  return [size, name, 'level', level, fearless ? 'fearless' : `morale ${morale}`, ...tactics].join(
    ' ',
  );
}

/** Nothing while a band lacks a part. */
export function argumentsFor(forces: Force[]): Values | undefined {
  if (!forces.every(isWhole)) return undefined;
  const those = (side: number, armies: boolean) =>
    forces.filter((force) => force.side === side && !!force.army === armies).map(typed);
  return {
    '--army': those(1, true),
    '--ally': those(1, false),
    '--foe-army': those(2, true),
    '--foe': those(2, false),
  };
}

export const sizeOfBands = (forces: Force[]): number =>
  forces.reduce((sum, force) => sum + Number(force.count ?? 0), 0);

interface Editing {
  force: Force;
  onChange: (change: Partial<Force>) => void;
}

function ArmyPart({ force, onChange }: Editing) {
  const groups = useAskNow<Army>('status', { NAME: force.army }).data?.groups ?? [];
  if (groups.length < 2) return null;
  return (
    <div class="chips" role="group" aria-label="Which of them">
      <Chip on={!force.group} onChange={() => onChange({ group: '' })}>
        All of it
      </Chip>
      {groups.map(({ name, size }) => (
        <Chip key={name} on={force.group === name} onChange={() => onChange({ group: name })}>
          Only {name} <small>{size}</small>
        </Chip>
      ))}
    </div>
  );
}

function BandPart({ force, onChange }: Editing) {
  const input = (part: 'name' | 'count' | 'level' | 'morale', label: string) => (
    <label class="field">
      <small>{label}</small>
      <input
        autocomplete="off"
        inputMode={part === 'name' ? undefined : 'numeric'}
        disabled={part === 'morale' && force.fearless}
        value={force[part]}
        onInput={({ currentTarget }) => onChange({ [part]: currentTarget.value })}
      />
    </label>
  );
  return (
    <>
      {input('name', 'What they are')}
      <div class="row">
        {input('count', 'How many')}
        {input('level', 'Level')}
        {input('morale', 'Morale')}
      </div>
      <div class="chips">
        <Chip on={!!force.fearless} onChange={(fearless) => onChange({ fearless })}>
          Fearless
        </Chip>
      </div>
    </>
  );
}

const nameOf = ({ army, group, name }: Force) => (army ? group || army : (name ?? ''));

export function Forces({
  forces,
  onChange,
}: {
  forces: Force[];
  onChange: (forces: Force[]) => void;
}) {
  const armies = useGlance().data?.armies ?? [];
  const free = armies.filter(
    ({ name }) => !forces.some(({ army, group }) => army === name.text && !group),
  );
  return (
    <div class="sides">
      {SIDES.map((title, place) => {
        const side = place + 1;
        const targets = forces
          .filter((force) => force.side !== side)
          .map(nameOf)
          .filter(Boolean);
        return (
          <fieldset key={title} class={`side side-${side}`}>
            <legend>{title}</legend>
            {forces.map((force, own) => {
              const change = (part: Partial<Force>) =>
                onChange(forces.map((one) => (one === force ? { ...force, ...part } : one)));
              return (
                force.side === side && (
                  <div key={own} class="force">
                    <div class="heading">
                      <strong>{nameOf(force) || 'A band'}</strong>
                      <button
                        type="button"
                        class="icon"
                        aria-label={`Remove ${nameOf(force) || 'this band'}`}
                        onClick={() => onChange(forces.filter((one) => one !== force))}
                      >
                        <X aria-hidden />
                      </button>
                    </div>
                    {force.army ? (
                      <ArmyPart force={force} onChange={change} />
                    ) : (
                      <BandPart force={force} onChange={change} />
                    )}
                    <Tactics
                      tactics={force.tactics}
                      targets={targets}
                      onChange={(tactics) => change({ tactics })}
                    />
                  </div>
                )
              );
            })}
            {free.length > 0 && (
              <div class="field">
                <small>Add an army</small>
                <PickOne
                  label={`Add an army to ${title.toLowerCase()}`}
                  value=""
                  options={free.map(({ name, size }) => ({
                    value: name.text,
                    label: name.text,
                    hint: count(size, 'soldier'),
                  }))}
                  onChange={(army) => army && onChange([...forces, { side, army, tactics: [] }])}
                />
              </div>
            )}
            <button type="button" class="small" onClick={() => onChange([...forces, bandOn(side)])}>
              <Plus aria-hidden />
              Add a band
            </button>
          </fieldset>
        );
      })}
    </div>
  );
}
