// What the browser keeps for this campaign. Where it may keep nothing, or is full, that lasts until a reload.
import { source } from './source';

class Store {
  private readonly unsaved = new Map<string, unknown>();

  constructor(private readonly storage: 'localStorage' | 'sessionStorage') {}

  get<T>(name: string): T | undefined {
    if (this.unsaved.has(name)) return this.unsaved.get(name) as T;
    try {
      return (
        (JSON.parse(window[this.storage].getItem(keyOf(name)) ?? 'null') as T | null) ?? undefined
      );
    } catch {
      return undefined;
    }
  }

  set(name: string, value: unknown): void {
    this.unsaved.delete(name);
    try {
      window[this.storage].removeItem(keyOf(name));
      if (value !== undefined) window[this.storage].setItem(keyOf(name), JSON.stringify(value));
    } catch {
      this.unsaved.set(name, value);
    }
  }
}

const keyOf = (name: string) => `muster ${source.campaign} ${name}`;

export const inBrowser = new Store('localStorage');
export const inTab = new Store('sessionStorage');
