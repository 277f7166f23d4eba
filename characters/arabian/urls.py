from django.urls import path

from characters.arabian.views import experience, lists, play

urlpatterns = [
    path("sheet/<slug:character>/conditions/", play.conditions, name="conditions"),
    path("sheet/<slug:character>/gear/", play.gear, name="gear"),
    path("sheet/<slug:character>/inventions/", play.inventions, name="inventions"),
    path("sheet/<slug:character>/experience/", experience.spend, name="experience"),
    path("sheet/<slug:character>/experience/undo/", experience.undo, name="undo_purchase"),
    path("c/<slug:campaign>/experience/", experience.award, name="award"),
    path("c/<slug:campaign>/lists/", lists.overview, name="lists"),
    path("c/<slug:campaign>/lists/costs/", lists.costs, name="costs"),
    path("c/<slug:campaign>/lists/<slug:kind>/", lists.entry, name="list_entry"),
    path("c/<slug:campaign>/lists/<slug:kind>/<slug:uid>/", lists.entry, name="list_entry"),
]
