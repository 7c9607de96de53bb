from games.play.errors import LimitReached


class TooManyReviews(LimitReached):
    code = "review_limit"
