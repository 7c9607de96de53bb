from django.urls import include, path
from django.views.generic import TemplateView

from frontend.views import (
    archive,
    challenges,
    decisions,
    downloads,
    entering,
    first_admin,
    following,
    friends,
    guide,
    home,
    ladder,
    my_data,
    practice,
    privacy,
    profile,
    replay,
    retry,
    standings,
    table,
    upload,
)
from frontend.views.guards import unless_suspended

manifest = TemplateView.as_view(
    template_name="frontend/manifest.webmanifest", content_type="application/manifest+json"
)

urlpatterns = [
    path("", home.home, name="home"),
    path("challenges/<challenge_id>/", challenges.challenge, name="challenge"),
    path("challenges/<challenge_id>/play/", unless_suspended(entering.play), name="play"),
    path(
        "challenges/<challenge_id>/rematch/", unless_suspended(friends.call_rematch), name="rematch"
    ),
    path("challenges/<challenge_id>/withdraw/", friends.withdraw_challenge, name="withdraw"),
    path("challenges/<challenge_id>/retry/", unless_suspended(retry.retry), name="retry"),
    path("challenges/<challenge_id>/solution/", replay.solution, name="solution"),
    path("challenges/<challenge_id>/house/<level>/", replay.house_game, name="house-game"),
    path("friends/", unless_suspended(friends.friends), name="friends"),
    path("leagues/", include("frontend.views.leagues.urls")),
    path("ladder/", ladder.ladder, name="ladder"),
    path("ladder/<int:suits>/play/", unless_suspended(ladder.play), name="ladder-play"),
    path("standings/", standings.standings, name="standings"),
    path("archive/", archive.archive, name="archive"),
    path("practice/", unless_suspended(practice.practice), name="practice"),
    path("games/<game_id>/", unless_suspended(table.table), name="table"),
    path("games/<game_id>/finish/", unless_suspended(practice.finish), name="finish"),
    path("games/<game_id>/replay/", replay.replay, name="replay"),
    path("games/<game_id>/replay/line/", replay.winning_line, name="winning-line"),
    path("games/<game_id>/replay/better/<int:seq>/", replay.better_plan, name="better-plan"),
    path("games/<game_id>/house/<level>/", replay.ladder_house_game, name="ladder-house-game"),
    path("games/<game_id>/record/", downloads.record, name="record"),
    path("games/<game_id>/delete/", practice.delete, name="delete-game"),
    path("records/", upload.upload, name="upload"),
    path("records/contents/", upload.ContentsView.as_view(), name="upload-contents"),
    path("statistics/", profile.statistics, name="statistics"),
    path("players/<username>/", profile.profile, name="profile"),
    path("players/<username>/follow/", following.follow, name="follow"),
    path("players/<username>/unfollow/", following.unfollow, name="unfollow"),
    path("following/", following.following, name="following"),
    path("accounts/first-admin/<code>/", first_admin.first_admin, name="first-admin"),
    path("accounts/data/", my_data.my_data, name="my-data"),
    path("accounts/data/download/", downloads.export, name="export"),
    path("accounts/data/tokens/<token_id>/revoke/", my_data.revoke_token, name="revoke-token"),
    path("accounts/data/bot/", my_data.become_bot, name="become-bot"),
    path("accounts/data/delete/", my_data.delete, name="delete-account"),
    path("decisions/", decisions.decisions, name="decisions"),
    path("decisions/<decision_id>/appeal/", decisions.appeal, name="appeal"),
    path("how-to-play/", guide.how_to_play, name="how-to-play"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
