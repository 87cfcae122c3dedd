"""Choosing questions, and combining the answers."""
