"""This checkout beside an earlier commit. The two take turns, so both meet the same machine."""
