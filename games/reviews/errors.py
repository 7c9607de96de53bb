from games.engine import SpiderError
from games.play.errors import LimitReached


class StillPlaying(SpiderError):
    code = "still_playing"
    detail = "A game can be reviewed once it has ended."
    status = 409


class TooManyReviews(LimitReached):
    code = "review_limit"
