"""The work that needs the solver or the coach. It runs in a process of its own, at low priority."""

import os
from contextlib import suppress
from datetime import timedelta
from functools import cache, wraps
from threading import Event

from games.challenges.actions.spares import (
    fill_empty_pool,
    prove_deal,
    shorten_next,
    top_up_pool,
)
from games.challenges.spares import DAILY_POOLS
from games.coach.player import warm_up
from games.fairplay.actions.engine_play import check_next_for_engine_play
from games.fairplay.actions.form import read_next_form
from games.learning.actions.mining import mine_first_puzzles, mine_more_puzzles
from games.learning.actions.new_exercises import set_next_exercises
from games.results.actions.house import play_awaited_deal, play_next_deal
from games.reviews.actions.analysing import coach_next, review_next
from games.reviews.actions.grading import grade_awaited_game, grade_next_game
from plumbing.jobs.priorities import Task, run_most_urgent
from plumbing.jobs.queues import Interrupted
from spider_site.background.heartbeat import SEARCHES, HeartbeatSender, searches_file
from spider_site.background.loop import Chore, work

# Low enough to give way to players, yet a busy machine still proves its deals.
NICENESS = 10
# For one job, which at that priority may get a tenth of a core.
PATIENCE = timedelta(minutes=10)


load_coach = cache(warm_up)


def _with_coach(task: Task) -> Task:
    """A coach that cannot start is this worker's failure, so the jobs wait for it unharmed."""

    @wraps(task)
    def run() -> bool:
        load_coach()
        return task()

    return run


# Most urgent first. A long job pauses for those above it, and then goes on.
PRIORITIES = (
    fill_empty_pool,
    _with_coach(play_awaited_deal),  # It is quick, and a player is waiting for their rating.
    _with_coach(grade_awaited_game),
    _with_coach(coach_next),
    review_next,
    _with_coach(mine_first_puzzles),  # It takes a few seconds, once in a site's life.
    _with_coach(set_next_exercises),
    top_up_pool,
    _with_coach(check_next_for_engine_play),
    _with_coach(play_next_deal),
    _with_coach(read_next_form),
    shorten_next,
    _with_coach(grade_next_game),
    _with_coach(mine_more_puzzles),
)


def search_until(stop: Event) -> None:
    def search() -> bool:
        return run_most_urgent(PRIORITIES, stop, on_done=lambda: pulse.report(is_well=True))

    with HeartbeatSender(SEARCHES, PATIENCE, searches_file().touch) as pulse, suppress(Interrupted):
        # A site with no deals cannot open, so this much does not give way on a busy machine.
        for pool in DAILY_POOLS:
            if not pool.spares.exists() and not stop.is_set():
                prove_deal(pool)
                pulse.report(is_well=True)
        os.nice(NICENESS)
        work([Chore(search, every=1)], stop, pulse.report)
