"""The part of hearing that is learned from examples. `make hearing` learns it again."""
