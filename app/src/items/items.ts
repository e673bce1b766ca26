import type { Amount, Item, Name } from '../campaign/values';

/** A row of what one holder has. */
export interface Held {
  name: Item;
  count: number;
  value: Amount | null;
  total: Amount | null;
  text: string;
  truly: string;
}

export interface Catalogue {
  items: { name: Item; price: Amount | null; value: Amount | null; text: string; truly: string }[];
  more: boolean;
}

export interface Inventories {
  items: { name: Item; holder: Name; count: number; value: Amount | null }[];
}
