"""Who is who: which claims are one match, and which names one team or player."""
