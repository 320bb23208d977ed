"""A study as files: tables, summaries, mail and the site."""
