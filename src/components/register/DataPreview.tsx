import React, { useEffect, useRef } from 'react';

import type { FilePreview } from '../../api/generated';
import { useServices } from '../services';

/** The first rows of a test file, with the target column marked and in view. */
export function DataPreview({ preview, target }: { preview: FilePreview; target: string | undefined }) {
  const { trans } = useServices();
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scroller.current
      ?.querySelector('[data-target=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [target]);
  return (
    <div ref={scroller} className="jt-Listing jt-DataPreview">
      <table aria-label={trans.__('First rows')}>
        <thead>
          <tr>
            {preview.columns.map((column, index) => (
              <th key={index} data-target={column === target}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {preview.rows.map((row, line) => (
            <tr key={line}>
              {row.map((text, index) => (
                <td key={index} data-target={preview.columns[index] === target}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
