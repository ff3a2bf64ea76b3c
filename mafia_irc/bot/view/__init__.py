"""What the page shows each person, and what they may tap. Only the page reads it.

A view is a map of named parts. `web/view.d.ts` gives their shapes.
"""
