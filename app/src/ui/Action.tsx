import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { commandNamed, previewNamed } from '../campaign/identity';
import { titleOf } from '../campaign/titles';
import type { Values } from '../campaign/values';
import { at, formHref } from '../shell/address';

/** Nothing is done from the past, or by those who may not. */
export const mayDo = (command: string): boolean =>
  at.value === undefined && !!commandNamed(command);

interface Props {
  command: string;
  with?: Values;
  Icon?: LucideIcon;
  look?: 'primary' | 'small' | 'plain';
  /** A player who may not do it is offered it too, to ask a referee for. */
  orAsk?: boolean;
  children?: ComponentChildren;
}

/** Opens a command's form. */
export function Action({ command, with: values, Icon, look, orAsk, children }: Props) {
  if (!mayDo(command) && !(orAsk && previewNamed(command) && mayDo('propose'))) return null;
  return (
    <a
      class={look === 'plain' ? 'live' : `live button ${look ?? ''}`}
      href={formHref(command, values)}
    >
      {Icon && <Icon aria-hidden />}
      {children ?? titleOf(command)}
    </a>
  );
}
