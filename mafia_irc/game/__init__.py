"""The rules, as pure functions: no Twisted, I/O, clock or prose.

`decide` turns a state and a move into events; `apply` folds an event into a state. A player is a
seat: an index into `State.names`.
"""
