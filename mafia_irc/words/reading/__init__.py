"""One reader for each kind of value that people type, in a command or in the settings."""
