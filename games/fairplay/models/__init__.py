"""Evidence gathers into cases, and only a reviewer's verdict has any effect on a player."""

from games.fairplay.models.cases import Appeal, Case, Report, Signal
from games.fairplay.models.evidence import Assessment, Trace
from games.fairplay.models.verdicts import Verdict

__all__ = ["Appeal", "Assessment", "Case", "Report", "Signal", "Trace", "Verdict"]
