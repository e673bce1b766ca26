import { signal } from '@preact/signals';
import { edition } from '../campaign/connection';
import { loadScript } from '../campaign/source';
import type { Extras } from './main';

declare global {
  interface Window {
    musterExtras: Extras;
  }
}

const extras = signal<Extras | undefined>(undefined);
let loading = false;

/** Nothing, until they have come. */
export function useExtras(wanted = true): Extras | undefined {
  if (extras.value) return extras.value;
  void edition.value; // A load that failed is tried again when the link is back.
  if (wanted && !loading) {
    loading = true;
    loadScript('extras.js').then(
      () => (extras.value = window.musterExtras),
      () => (loading = false),
    );
  }
  return undefined;
}
