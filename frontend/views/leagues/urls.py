from django.urls import path

from frontend.views.leagues import feed, joining, managing, page, reporting, starting

urlpatterns = [
    path("", starting.leagues, name="leagues"),
    path("join/<invite>/", joining.join_league, name="join-league"),
    path("feeds/<feed_key>.atom", feed.feed, name="league-feed"),
    path("<league_id>/", page.league, name="league"),
    path("<league_id>/table.csv", page.spreadsheet, name="league-spreadsheet"),
    path("<league_id>/leave/", managing.leave, name="leave-league"),
    path("<league_id>/report/", reporting.report_league, name="report-league"),
    path("<league_id>/manage/", managing.manage, name="manage-league"),
    path("<league_id>/close/", managing.close, name="close-league"),
    path("<league_id>/renew-link/", managing.renew_link, name="renew-league-link"),
    path("<league_id>/renew-feed/", managing.renew_feed, name="renew-league-feed"),
    path("<league_id>/members/<username>/remove/", managing.remove, name="remove-member"),
    path("<league_id>/members/<username>/hand-over/", managing.hand_over, name="hand-over-league"),
]
