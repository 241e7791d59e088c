"""Writes and reads the store's Parquet files. Every page carries a checksum that reading verifies."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from jupyter_tracker.errors import DamagedFileError
from jupyter_tracker.store.objects import Objects, Staging

_CHUNK_ROWS = 1 << 20


def put_table(staging: Staging, columns: Mapping[str, Any], about: Any = None) -> str:
    """`about` is any JSON that reading the columns needs."""
    table = pa.table(dict(columns), metadata={"about": json.dumps(about)})
    # A dictionary and compression only slow down columns that hardly repeat, as floats and row orders do.
    repeating = [field.name for field in table.schema if field.type not in (pa.float64(), pa.float32(), pa.int32())]
    sink = pa.BufferOutputStream()
    pq.write_table(
        table,
        sink,
        row_group_size=_CHUNK_ROWS,
        compression=dict.fromkeys(repeating, "lz4") or "none",
        use_dictionary=repeating,
        write_statistics=False,
        write_page_checksum=True,
    )
    return staging.put(sink.getvalue(), "parquet")


class StoredTable:
    def __init__(self, objects: Objects, name: str, rows: int, text_as_dictionary: bool = False) -> None:
        self._objects, self._name, self._rows, self._text_as_dictionary = objects, name, rows, text_as_dictionary

    @cached_property
    def _file(self) -> Any:
        path, options = self._objects.path(self._name), {}
        if self._text_as_dictionary:
            metadata = pq.read_metadata(path)
            texts = [
                leaf.path for leaf in metadata.schema if leaf.physical_type == "BYTE_ARRAY" and "." not in leaf.path
            ]
            options = {"metadata": metadata, "read_dictionary": texts}
        return pq.ParquetFile(path, page_checksum_verification=True, pre_buffer=False, **options)

    def about(self) -> Any:
        with self._errors():
            return json.loads(self._file.metadata.metadata[b"about"])

    def read(self, fields: Sequence[str]) -> list[Any]:
        with self._errors():
            table = self._file.read(list(fields), use_threads=False)
            if table.num_rows != self._rows:
                raise ValueError(f"it has {table.num_rows:,} rows instead of {self._rows:,}")
            return [table.column(field) for field in fields]

    def arrays(self, fields: Sequence[str]) -> list[NDArray[Any]]:
        return [np.asarray(column.to_numpy()) for column in self.read(fields)]

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except (OSError, pa.ArrowException, KeyError, ValueError, TypeError) as error:
            state = "missing" if isinstance(error, FileNotFoundError) else "damaged"
            raise DamagedFileError(
                f"The stored file {self._name[:12]}… is {state}. Register the model again to repair it."
            ) from error
