"""The moderator's commands: one module for each family, and one place that checks them."""
