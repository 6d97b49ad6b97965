"""Where store/claims.py finds this constant, until it takes it from layout.py."""

from sabr.sources.layout import SAME_MATCH_WITHIN

__all__ = ["SAME_MATCH_WITHIN"]
