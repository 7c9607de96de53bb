from games.engine import SpiderError


class StillPlaying(SpiderError):
    code = "still_playing"
    detail = "A game can be reviewed once it has ended."
    status = 409


class TooManyReviews(SpiderError):
    code = "review_limit"
    status = 429

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
