from plumbing.jobs.queues import Queue

HOUSE = Queue("house")  # by deal
