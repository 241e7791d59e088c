import type { LabIcon } from '@jupyterlab/ui-components';
import React, { type ReactNode } from 'react';

import { Icon, MenuButton, type MenuItems, openMenu } from '../controls/buttons';
import { regressionIcon } from '../icons';
import { type Action, useServices } from '../services';

interface Props {
  icon: LabIcon;
  name: string;
  title?: string;
  /** A warning. Its sign takes the icon's place, which leaves the name its room. */
  flag?: string;
  /** What a click does. */
  action?: Action;
  menu?: MenuItems;
  /** Shown after the name. */
  children?: ReactNode;
}

export function Row({ icon, name, title, flag, action, menu, children }: Props) {
  const { trans, commands } = useServices();
  const content = (
    <>
      {!flag && <Icon icon={icon} />}
      <span className="jt-clipped">{name}</span>
      {children}
      {flag && (
        <span className="jt-Flag" role="img" aria-label={flag}>
          <Icon icon={regressionIcon} />
        </span>
      )}
    </>
  );
  return (
    <div
      className="jt-Row"
      title={title}
      onContextMenu={event => {
        if (menu && !event.shiftKey) {
          event.preventDefault();
          event.stopPropagation();
          openMenu(commands, menu, event.clientX, event.clientY);
        }
      }}
    >
      {action ? (
        <button className="jt-Row-main" onClick={() => void commands.execute(action.command, action.args)}>
          {content}
        </button>
      ) : (
        <span className="jt-Row-main">{content}</span>
      )}
      {menu && <MenuButton title={trans.__('Actions for %1', name)} items={menu} />}
    </div>
  );
}
