import { signal } from '@preact/signals';
import type * as Later from './later';

const later = signal<typeof Later | 'failed' | undefined>(undefined);
let asked = false;

/** Nothing, until it has come. A browser does not try a module again, so a failure lasts. */
export function useLater(wanted: boolean): typeof Later | 'failed' | undefined {
  if (wanted && !asked) {
    asked = true;
    import('./later').then(
      (module) => (later.value = module),
      () => (later.value = 'failed'),
    );
  }
  return later.value;
}
