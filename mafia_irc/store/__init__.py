"""The SQLite journal, and what is read from it. The format is in docs/storage.md."""
