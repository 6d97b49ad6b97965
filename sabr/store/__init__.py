"""The facts and the results, in DuckDB files."""
