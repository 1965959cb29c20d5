"""CSV and Parquet files that grow by whole rows, and can still be read after the disk has filled up."""

import os
from abc import ABC, abstractmethod
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

# Upper bounds on what a group of rows adds to a Parquet file's footer.
_FOOTER_BYTES_PER_COLUMN = 512
_FOOTER_BYTES_FOR_LONG_TEXT = 8192


class Writer(ABC):
    readable_while_open = False

    def __init__(self, path: Path, schema: pa.Schema) -> None:
        self.path, self.rows = path, 0
        self._schema = schema
        self._file = path.open("r+b", buffering=0)

    def write(self, table: pa.Table) -> None:
        """Add as many of these rows as there is room for, and raise if that is not all of them."""
        try:
            self._append(table)
        except OSError:
            if len(table) <= 1:
                raise
            half = len(table) // 2
            self.write(table.slice(0, half))
            self.write(table.slice(half))
        else:
            self.rows += len(table)

    def close(self) -> None:
        self._file.close()

    @abstractmethod
    def _append(self, table: pa.Table) -> None:
        """Add all of these rows, or none."""

    def _put(self, content: bytes | pa.Buffer) -> None:
        rest = memoryview(content)
        while rest:
            rest = rest[self._file.write(rest) :]


class CsvWriter(Writer):
    readable_while_open = True

    def _append(self, table: pa.Table) -> None:
        end, text = self._file.tell(), pa.BufferOutputStream()
        pyarrow.csv.write_csv(table, text, pyarrow.csv.WriteOptions(include_header=end == 0))
        try:
            self._put(text.getvalue())
        except OSError:
            self._file.truncate(self._file.seek(end))
            raise


class ParquetWriter(Writer):
    """Without its footer a file is unreadable, so room for the rows and the footer is claimed first."""

    def __init__(self, path: Path, schema: pa.Schema) -> None:
        super().__init__(path, schema)
        self._writer: pyarrow.parquet.ParquetWriter | None = None
        self._footer_bytes = 0

    def _append(self, table: pa.Table) -> None:
        footer = (
            self._footer_bytes + _FOOTER_BYTES_PER_COLUMN * len(table.schema) + _FOOTER_BYTES_FOR_LONG_TEXT
        )
        try:
            self._claim(footer + _size_as_file(table.slice(0, 0)) + 2 * table.nbytes)
        except OSError:  # the exact size takes as long to find as the rows take to write
            self._claim(footer + _size_as_file(table))
        if self._writer is None:
            self._writer = pyarrow.parquet.ParquetWriter(self._file, self._schema)
        self._writer.write_table(table)
        self._footer_bytes = footer

    def _claim(self, size: int) -> None:
        position = self._file.tell()
        try:
            self._put(bytes(max(0, position + size - self._file.seek(0, os.SEEK_END))))
        finally:
            self._file.seek(position)

    def close(self) -> None:
        with self._file:
            if self._writer is not None:
                self._writer.close()
            self._file.truncate()


def _size_as_file(table: pa.Table) -> int:
    counter = pa.MockOutputStream()
    pyarrow.parquet.write_table(table, counter)
    return int(counter.size())


WRITERS: dict[str, type[Writer]] = {".csv": CsvWriter, ".parquet": ParquetWriter}
