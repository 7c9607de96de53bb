"""The review desk: the admin's pages for cases and verdicts, drawn with the site's own table."""
