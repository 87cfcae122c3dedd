"""The reader: it labels a pair of entities and picks the words that say so (Hsu et al., 2018)."""

from relwhy.reader.reader import Reader

__all__ = ["Reader"]
