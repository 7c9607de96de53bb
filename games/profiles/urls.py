from django.urls import path

from games.profiles import my_data_views, views

urlpatterns = [
    path("players/<str:username>/", views.ProfileView.as_view()),
    path("players/<str:username>/games/", views.HistoryView.as_view()),
    path("players/<str:username>/follow/", views.FollowView.as_view()),
    path("statistics/", views.StatisticsView.as_view()),
    path("games/<str:game_id>/share/", views.ShareView.as_view()),
    path("me/", my_data_views.MeView.as_view()),
    path("me/bot/", my_data_views.BotView.as_view()),
    path("me/settings/", my_data_views.SettingsView.as_view()),
    path("me/following/", my_data_views.FollowingView.as_view()),
    path("me/export/", my_data_views.ExportView.as_view()),
    path("me/tokens/", my_data_views.TokensView.as_view()),
    path("me/tokens/<str:token_id>/", my_data_views.TokenView.as_view()),
    path("me/delete/", my_data_views.DeleteAccountView.as_view()),
]
