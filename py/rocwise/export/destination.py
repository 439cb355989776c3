"""Writing an export to disk: whole or not at all, and never over the data."""

import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from rocwise.data.dataset import Dataset
from rocwise.data.readers import read_path
from rocwise.problems import InputError

_MAY_HOLD_DATA = (".xlsx", ".txt")


def check(path: Path, data: Dataset | None) -> None:
    """Refuses, before any work is done, a path that cannot or must not be written."""
    try:
        if not path.parent.is_dir():
            raise InputError("export.no_folder", path=str(path))
        if data is not None and path.is_file() and _is_the_data(path, data):
            raise InputError("export.is_the_data", path=str(path))
    except OSError as error:
        raise _unwritable(path, error) from None


def write(path: Path, content: bytes) -> None:
    draft = None
    try:
        target = path.resolve()
        draft = target.with_name(f".rocwise-{secrets.token_hex(4)}.part")
        draft.write_bytes(content)
        if target.exists():
            target.open("ab").close()  # renaming alone would replace a read-only file
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()


def _is_the_data(path: Path, table: Dataset) -> bool:
    """A table does not know its folder, so a file counts if it reads as the data did and has its name or columns."""
    source = table.source
    has_its_name = source.name.casefold() in (path.name.casefold(), path.resolve().name.casefold())
    if not has_its_name and path.suffix.lower() not in _MAY_HOLD_DATA:
        return False
    choices = {key: getattr(source, key) for key in ("sheet", "header_row", "separator", "decimal", "encoding")}
    try:
        found = read_path(path, **choices)
    except InputError:
        return False
    has_its_columns = [column.name for column in found.columns] == [column.name for column in table.columns]
    return has_its_columns or (has_its_name and found.source.format == source.format)


def _unwritable(path: Path, error: OSError) -> InputError:
    return InputError("export.unwritable", path=str(path), reason=error.strerror or type(error).__name__)
