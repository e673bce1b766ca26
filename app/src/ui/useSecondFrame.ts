import { signal } from '@preact/signals';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

/** How many parts of the screen are waiting for their second frame. */
export const unfinished = signal(0);

/** False until the component has been painted once, so that what is far down can follow the rest. */
export function useSecondFrame(wanted = true): boolean {
  const [painted, setPainted] = useState(false);
  const waiting = wanted && !painted;
  useLayoutEffect(() => {
    if (!waiting) return;
    unfinished.value = unfinished.peek() + 1;
    return () => void (unfinished.value = unfinished.peek() - 1);
  }, [waiting]);
  useEffect(() => {
    const timer = waiting ? setTimeout(() => setPainted(true)) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);
  return !waiting;
}
