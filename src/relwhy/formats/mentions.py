"""A mention from a record, its format told from its fields."""

from collections.abc import Mapping
from typing import Any

from relwhy.errors import InputError
from relwhy.formats.fewrel import from_fewrel
from relwhy.formats.jsonl import from_record
from relwhy.formats.opennre import from_opennre
from relwhy.formats.tacred import from_tacred
from relwhy.records import Mention


def mention_from(record: Mapping[str, Any]) -> Mention:
    """A mention from one of our records, or from one of OpenNRE, FewRel or TACRED."""
    try:
        if "subj_start" in record:
            return from_tacred(record)
        if "h" in record and "head" not in record:
            return from_fewrel(record) if isinstance(record["h"], list) else from_opennre(record)
        return from_record(record)
    except InputError as error:
        if record.get("id") is None:
            raise
        raise InputError(f"Record {record['id']!r}: {error}") from None
