"""Reading and writing users' files, one module for each format."""

from relwhy.formats.marked import parse_marked
from relwhy.formats.mentions import mention_from, read_mentions
from relwhy.formats.source import Skipped, read_text

__all__ = ["Skipped", "mention_from", "parse_marked", "read_mentions", "read_text"]
