"""Formats that name their columns: JSON, JSON Lines and Parquet. A nested field is a column `outer.inner`."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.findings import quoted
from nlpviz.io.grids.grid import Grid
from nlpviz.io.reader import Reader

BATCH = 20_000  # records converted at a time
MOST_FIELDS = 2_000
JSON_ERRORS = (ValueError, RecursionError)


def read_json(file: Reader) -> Grid:
    """One value, or one on each line, whatever the file's ending says."""
    file.refuse_other_text("a table")
    first = list(islice(filter(str.strip, file.lines()), 20))
    if not first:
        raise InputError(f"{file.name} has no rows.")
    whole = [len(first) > 1 and not line[0].isspace() and _value(line) is not None for line in first]
    if whole[0] or (first[0].strip()[0] != "[" and 2 * sum(whole) > len(first)):
        return _grid(file, "JSON Lines", _lines(file))
    file.limit_to(limits.JSON_BYTES)
    try:
        value = json.loads(file.text(), strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"{file.name} is not valid JSON: {error.msg} at line {error.lineno:,}.") from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply to be a table.") from None
    return _grid(file, "JSON", _records(file, value))


def _value(line: str) -> Any:
    try:
        return json.loads(line, strict=False)
    except JSON_ERRORS:
        return None


def _lines(file: Reader) -> Iterator[Any]:
    for number, line in enumerate(file.lines(), 1):
        if (value := _value(line)) is None and line.strip():
            file.leave_out_row(number, f"is not valid JSON: {line[:200]}")
        yield {} if value is None else value


def _records(file: Reader, value: Any) -> Iterable[Any]:
    """The rows of a list of records, of such a list under a key, or of any layout of pandas' `to_json`."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return (
            dict(zip(map(str, value["columns"]), row, strict=False))
            for row in value["data"]
            if isinstance(row, list)
        )
    lists = [
        key for key, each in value.items() if isinstance(each, list) and each and isinstance(each[0], dict)
    ]
    if lists:
        given = file.sheet if file.sheet is None else str(file.sheet)
        only = lists[0] if len(lists) == 1 else None
        return value[file.choose("sheet", lists, given, only, f"holds {len(lists)} lists of records")]
    kinds = set(map(type, value.values()))
    if kinds == {list}:
        return (dict(zip(value, row, strict=True)) for row in zip_longest(*value.values()))
    if kinds == {dict} and all(key.isdigit() for each in value.values() for key in each):
        keys = dict.fromkeys(key for each in value.values() for key in each)
        return ({name: column.get(key) for name, column in value.items()} for key in keys)
    return value.values() if kinds == {dict} and len(value) > 1 else [value]


def _flat(record: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(record, list) and not path:
        record = {f"column {i}": cell for i, cell in enumerate(record, 1)}
    for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
        if isinstance(value, dict):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield path + key, as_text(value)


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()  # half an emoji
    return "" if value is None or value != value else json.dumps(value, ensure_ascii=False, default=str)


def _grid(file: Reader, form: str, records: Iterable[Any]) -> Grid:
    names: dict[str, None] = {}
    parts, count, records = [pa.table({"": pa.array([], pa.string())})], 0, iter(records)
    while rows := [dict(_flat(record)) for record in islice(records, BATCH)]:
        names |= {name: None for row in rows for name in row}
        count += len(rows)
        if len(names) > MOST_FIELDS:
            raise InputError(f"{file.name} is not a table: it has over {MOST_FIELDS:,} different fields.")
        file.check_count(count, limits.ROWS, "rows")
        file.check_count(count * len(names), limits.CELLS, "cells")
        parts.append(pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(["", *names], pa.string()))))
    cells = pa.concat_tables(parts, promote_options="default").select(list(names))
    return Grid.even(
        form, pa.table([column.fill_null("") for column in cells.columns], list(names)), named=True
    )


def read_parquet(file: Reader) -> Grid:
    parts, size, count = [], 0, 0
    try:
        stored = pyarrow.parquet.ParquetFile(pa.BufferReader(file.data()), arrow_extensions_enabled=False)
        file.check_count(rows := stored.metadata.num_rows, limits.ROWS, "rows")
        file.check_count(rows * len(stored.schema_arrow), limits.CELLS, "cells")
        file.check_size(
            sum(stored.metadata.row_group(i).total_byte_size for i in range(stored.num_row_groups))
        )
        for batch in stored.iter_batches(batch_size=2_000):
            file.check_size(size := size + batch.nbytes)
            file.report(Progress(count / rows, f"row {count:,}"))
            part, count = pa.table(batch), count + len(batch)
            while any(map(pa.types.is_struct, part.schema.types)):
                part = part.flatten()
            parts.append(pa.table([_strings(column) for column in part.columns], part.column_names))
    except (pa.ArrowException, OSError):
        fault = (
            "cut short or damaged"
            if file.start().startswith(b"PAR1")
            else f"not a Parquet file. It is {file.kind()}"
        )
        raise InputError(f"{file.name} is {fault}.") from None
    cells = pa.concat_tables(parts) if parts else pa.table({})
    return Grid.even("Parquet", _with_class_names(file, cells, stored.schema_arrow), named=True)


def _with_class_names(file: Reader, cells: pa.Table, schema: pa.Schema) -> pa.Table:
    """Hugging Face stores a class as a number, with the names apart. Its -1 stands for no label."""
    for j, column in enumerate(cells.column_names):
        try:
            names = json.loads(schema.metadata[b"huggingface"])["info"]["features"][column]["names"]
            names = list(map(as_text, names))
        except (*JSON_ERRORS, LookupError, TypeError):
            continue
        numbers = pa.array([*map(str, range(len(names))), "-1", ""])
        places = pc.index_in(cells[j], numbers)
        if not places.null_count and not all(map(str.isdigit, names)):
            cells = cells.set_column(j, column, pc.take(pa.array([*names, "", ""]), places))
            file.note(f"The numbers in “{column[:40]}” are read as the file names them: {quoted(names, 6)}.")
    return cells


def _strings(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    try:
        return column.cast(pa.string()).fill_null("")
    except pa.ArrowNotImplementedError:  # lists
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    except pa.ArrowInvalid:  # the bytes of a picture or a sound
        return pa.repeat("", len(column))
