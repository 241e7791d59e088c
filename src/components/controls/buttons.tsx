import { ellipsesIcon, type LabIcon, MenuSvg } from '@jupyterlab/ui-components';
import type { CommandRegistry } from '@lumino/commands';
import React, { type ComponentProps } from 'react';

import { type Action, useServices } from '../services';

export function Icon({ icon }: { icon: LabIcon }) {
  return (
    <span className="jt-Icon" aria-hidden>
      <icon.react tag="span" />
    </span>
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'plain' | 'primary' | 'quiet' | 'link';
  icon?: LabIcon;
}

/** With an icon and no text, its `title` names it. */
export function Button({ look, icon, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className="jt-Button"
      data-look={look ?? (children ? 'plain' : 'quiet')}
      aria-label={children ? undefined : rest.title}
      {...rest}
    >
      {icon && <Icon icon={icon} />}
      {children && <span>{children}</span>}
    </button>
  );
}

export function CommandButton({ command, args, ...rest }: Action & ButtonProps) {
  const { commands } = useServices();
  return (
    <Button
      title={rest.children ? undefined : commands.label(command, args)}
      onClick={() => void commands.execute(command, args)}
      {...rest}
    />
  );
}

/** A null is a separator. */
export type MenuItems = (Action | null)[];

export function openMenu(commands: CommandRegistry, items: MenuItems, x: number, y: number): void {
  const opener = document.activeElement as HTMLElement | null;
  const menu = new MenuSvg({ commands });
  menu.addClass('jp-ThemedContainer');
  for (const item of items) {
    menu.addItem(item ?? { type: 'separator' });
  }
  menu.aboutToClose.connect(() => {
    opener?.focus();
    // Lumino runs the chosen item's command after this signal.
    setTimeout(() => menu.dispose());
  });
  menu.open(x, y);
}

export function MenuButton({ title, items }: { title: string; items: MenuItems }) {
  const { commands } = useServices();
  return (
    <Button
      icon={ellipsesIcon}
      title={title}
      aria-haspopup="menu"
      onClick={event => {
        const { left, bottom } = event.currentTarget.getBoundingClientRect();
        openMenu(commands, items, left, bottom);
      }}
    />
  );
}
