from django.urls import path

from games.play import uploads, views

urlpatterns = [
    path("games/", views.GamesView.as_view()),
    path("games/<str:game_id>/", views.GameView.as_view()),
    path("games/<str:game_id>/moves/", views.MovesView.as_view()),
    path("games/<str:game_id>/positions/", views.PositionsView.as_view()),
    path("games/<str:game_id>/hint/", views.HintView.as_view()),
    path("games/<str:game_id>/pause/", views.PauseView.as_view()),
    path("games/<str:game_id>/resume/", views.ResumeView.as_view()),
    path("games/<str:game_id>/resign/", views.ResignView.as_view()),
    path("games/<str:game_id>/play-on/", views.PlayOnView.as_view()),
    path("games/<str:game_id>/record/", views.RecordView.as_view()),
    path("records/", uploads.RecordsView.as_view()),
]
