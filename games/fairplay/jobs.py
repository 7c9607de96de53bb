from plumbing.jobs.queues import Queue

GAME_CHECKS = Queue("game checks")  # by result, as its game ends
FIELD_CHECKS = Queue("field checks")  # by challenge, once it has settled
ENGINE_PLAY = Queue("engine play")  # by result
FORM = Queue("form")  # by daily, once it has settled
ENFORCING = Queue("enforcing")  # by verdict, if it covers more games than one transaction should
