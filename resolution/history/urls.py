from django.urls import path

from resolution.history.views import dice, log, recap, statistics

urlpatterns = [
    path("c/<slug:campaign>/history/", log.history, name="history"),
    path("c/<slug:campaign>/history/log.csv", log.spreadsheet, name="history_csv"),
    path("c/<slug:campaign>/entry/<slug:uid>/", log.entry, name="entry"),
    path("c/<slug:campaign>/history/recap/", recap.recap, name="recap"),
    path("c/<slug:campaign>/history/recap.md", recap.download, name="recap_markdown"),
    path("c/<slug:campaign>/history/statistics/", statistics.statistics, name="statistics"),
    path("c/<slug:campaign>/history/dice/", dice.dice, name="dice"),
    path("c/<slug:campaign>/history/dice/disclose/", dice.disclose, name="disclose"),
]
