"""What a `scene` is, and how it becomes a widget or a page."""
