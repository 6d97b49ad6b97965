"""Charts, cards, filters and theme, shared by the pages."""
