from plumbing.jobs.queues import Queue

RATINGS = Queue("ratings")  # by ladder game: it and the later ones must be rated again
