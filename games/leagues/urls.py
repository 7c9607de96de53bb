from django.urls import path

from games.leagues import board_views, views

urlpatterns = [
    path("leagues/", views.LeaguesView.as_view()),
    path("leagues/join/", views.JoinView.as_view()),
    path("leagues/<str:league_id>/", views.LeagueView.as_view()),
    path("leagues/<str:league_id>/table/", views.TableView.as_view()),
    path("leagues/<str:league_id>/table.csv", views.SpreadsheetView.as_view()),
    path("leagues/<str:league_id>/leave/", views.LeaveView.as_view()),
    path("leagues/<str:league_id>/rename/", views.RenameView.as_view()),
    path("leagues/<str:league_id>/renew-invite/", views.RenewInviteView.as_view()),
    path("leagues/<str:league_id>/renew-feed/", views.RenewFeedView.as_view()),
    path("leagues/<str:league_id>/remove/", views.RemoveView.as_view()),
    path("leagues/<str:league_id>/hand-over/", views.HandOverView.as_view()),
    path("challenges/<str:challenge_id>/leaderboard/", board_views.LeaderboardView.as_view()),
    path("games/<str:game_id>/place/", board_views.PlaceView.as_view()),
]
