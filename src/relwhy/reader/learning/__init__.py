"""Everything about the reader that needs PyTorch."""
