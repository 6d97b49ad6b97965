"""The jobs that notebooks, the command line and the pages share."""
