"""What a computer player believes and chooses: events in, moves out. No Twisted, clock or prose.

A table's players share one `PublicRecord` of what is public. Each `Mind` adds its own secrets.
"""
