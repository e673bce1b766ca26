import { useState } from 'preact/hooks';
import { useAskNow } from '../campaign/ask';
import type { InputProps } from '../forms/Field';
import { textOf } from '../forms/useForm';
import { Loaded } from '../ui/layout';
import { count, numbersIn } from '../ui/words';
import type { Army } from './army';
import { Ranks, Soldiers } from './Roster';

export function SoldiersInput({ army: NAME, value, onChange }: InputProps & { army: string }) {
  const [singly, setSingly] = useState(false);
  const chosen = textOf(value);
  const asked = useAskNow<Army>('status', { NAME, '--all': singly });
  return (
    <Loaded asked={asked}>
      {(army) => (
        <>
          <Ranks army={army} chosen={chosen} onChoose={onChange} />
          <details onToggle={({ currentTarget }) => setSingly(currentTarget.open)}>
            <summary>
              Choose one by one{chosen && ` (${count(numbersIn(chosen).length, 'soldier')} chosen)`}
            </summary>
            {singly && <Soldiers army={army} chosen={chosen} onChoose={onChange} all more={null} />}
          </details>
        </>
      )}
    </Loaded>
  );
}
