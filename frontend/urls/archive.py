from django.urls import path

from frontend.views import archive, replay, upload

urlpatterns = [
    path("archive/", archive.archive, name="archive"),
    path("challenges/<challenge_id>/solution/", replay.solution, name="solution"),
    path("games/<game_id>/replay/line/", replay.winning_line, name="winning-line"),
    path("records/", upload.upload, name="upload"),
    path("records/contents/", upload.ContentsView.as_view(), name="upload-contents"),
]
