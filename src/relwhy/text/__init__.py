"""Sentences, entities, and the patterns that link a pair."""
