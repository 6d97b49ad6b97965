"""The dashboard's entry point."""

from sabr.ui.navigation import show_current_page

show_current_page()
