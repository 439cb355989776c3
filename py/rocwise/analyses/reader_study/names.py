"""What the report calls a reader and a modality."""

from rocwise.document.text import Text, name
from rocwise.i18n import Translator


def modality_name(modality: str, words: Translator) -> Text:
    """A code such as 1 says nothing by itself."""
    return name(modality) if any(map(str.isalpha, modality)) else words("readers.numbered_modality", name=modality)


def reader_name(reader: str, words: Translator) -> Text:
    return name(reader) if any(map(str.isalpha, reader)) else words("readers.numbered_reader", name=reader)
