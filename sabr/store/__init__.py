"""DuckDB: schema, migrations, writes and every SQL query."""
