import React, { useState } from 'react';

import type { Fact } from '../../api/generated';
import { Button } from '../controls/buttons';
import { useServices } from '../services';

/** The cell in figures. Their meanings can be spelled out, since a keyboard cannot hover. */
export function Facts({ facts }: { facts: Fact[] }) {
  const { trans } = useServices();
  const [explained, setExplained] = useState(false);
  return (
    <div className="jt-Facts" data-explained={explained}>
      <dl>
        {facts.map(({ id, label, text, description }) => (
          <div key={id} role="group" aria-label={label} title={description}>
            <dt>{label}</dt>
            <dd>
              <strong>{text}</strong> {explained && <small>{description}</small>}
            </dd>
          </div>
        ))}
      </dl>
      <Button look="link" aria-expanded={explained} onClick={() => setExplained(!explained)}>
        {explained ? trans.__('Hide meanings') : trans.__('Show meanings')}
      </Button>
    </div>
  );
}
