import React, { useRef, useState } from 'react';

import { messageOf } from '../../model/query';
import { useServices } from '../services';
import { Button } from './buttons';
import { Failure, Progress } from './feedback';
import { Field, TextInput } from './fields';

interface Props {
  label: string;
  hint?: string;
  /** Where browsing starts and uploads go. */
  folder: string;
  example: string;
  extension?: string;
  value: string;
  onChange: (path: string) => void;
}

/** A file on the server: typed, browsed for or uploaded. */
export function PathField({ label, hint, folder, example, extension, value, onChange }: Props) {
  const { trans, files } = useServices();
  const chooser = useRef<HTMLInputElement>(null);
  const [upload, setUpload] = useState<{ name: string; share?: number } | null>(null);
  const [error, setError] = useState<string | null>(null);

  const change = (path: string) => {
    setError(null);
    onChange(path);
  };
  const take = (path: Promise<string | null>) =>
    void path
      .then(chosen => chosen !== null && change(chosen))
      .catch((reason: unknown) => setError(messageOf(reason)))
      .finally(() => setUpload(null));

  return (
    <Field label={label} hint={hint}>
      {control => (
        <>
          <div className="jt-inline">
            <TextInput
              {...control}
              placeholder={folder ? `${folder}/${example}` : example}
              title={trans.__('A path from the top folder of the file browser')}
              value={value}
              onChange={change}
            />
            <Button
              aria-label={trans.__('Browse: %1', label)}
              onClick={() => take(files.choose(label, folder, extension))}
            >
              {trans.__('Browse…')}
            </Button>
            <Button
              aria-label={trans.__('Upload: %1', label)}
              disabled={upload !== null}
              onClick={() => chooser.current?.click()}
            >
              {trans.__('Upload…')}
            </Button>
            <input
              ref={chooser}
              type="file"
              accept={extension}
              hidden
              onChange={({ target }) => {
                const file = target.files?.[0];
                // Otherwise choosing the same file again would be no change.
                target.value = '';
                if (file) {
                  setUpload({ name: file.name });
                  take(files.upload(file, folder, share => setUpload({ name: file.name, share })));
                }
              }}
            />
          </div>
          {upload && <Progress label={trans.__('Uploading %1…', upload.name)} share={upload.share} />}
          <Failure error={error} />
        </>
      )}
    </Field>
  );
}
