// What the app is showing: a server's campaign, or a published copy.
import type { Request, Result } from './values';

export interface Published {
  /** The dates that it offers, in order. */
  days: number[];
  /** For each command, the first number in each of its scripts. */
  scripts: Record<string, number[]>;
}

interface Source {
  campaign: string;
  build: string;
  size: number;
  site: Published | null;
}

export interface SiteReader {
  answer(request: Request): Promise<Result<unknown>>;
  receipt(entry: string): Promise<Result<Blob>>;
}

declare global {
  interface Window {
    musterSource: Source;
    musterSite: SiteReader;
  }
}

export const source = window.musterSource;
export const published = source.site;

/** A page on disk can load scripts, though it cannot fetch. */
export function loadScript(src: string): Promise<void> {
  const script = Object.assign(document.createElement('script'), { src });
  return new Promise<void>((resolve, reject) => {
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`${src} could not be loaded.`));
    document.head.append(script);
  }).finally(() => script.remove());
}
