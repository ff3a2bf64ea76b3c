"""How lines cross a link of any kind: framing, pacing, the send queue, and plain text."""
