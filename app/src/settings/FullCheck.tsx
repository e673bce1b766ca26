import { useState } from 'preact/hooks';
import { send } from '../campaign/connection';
import type { Result } from '../campaign/values';
import { Refusal } from '../forms/Refusal';
import { count } from '../ui/words';

interface Findings {
  size: number;
  dice: number;
  table_rolls: number;
  sealed: number;
}

export function FullCheck() {
  const [result, setResult] = useState<Result<Findings> | 'checking'>();
  const check = async () => {
    setResult('checking');
    setResult(await send<Findings>({ command: 'verify', arguments: {} }));
  };
  const { data, failure } =
    typeof result === 'object' ? result : { data: undefined, failure: undefined };
  return (
    <>
      <button disabled={result === 'checking'} onClick={() => void check()}>
        {result === 'checking' ? 'Checking…' : 'Check it'}
      </button>
      {failure && <Refusal failure={failure} />}
      {data && (
        <p class="good" role="status">
          All is well: {count(data.size, 'entry', 'entries')} and {count(data.dice, 'die', 'dice')}{' '}
          were checked.
          {data.table_rolls > 0 &&
            ` Nothing can check the ${count(data.table_rolls, 'roll')} made with real dice.`}
        </p>
      )}
    </>
  );
}
