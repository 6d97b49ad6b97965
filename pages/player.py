"""One player: the career, the reasons for the rating, the splits and the maps."""

from sabr.ui import markup, search, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show
from sabr.ui.sections import leaderboards, profile

view = open_page()
best = leaderboards.current_players(view)["player_id"].iloc[0]
person = search.known_player(view, url.one("player") or best)
rating = view.ratings.rows("leaderboard", player_id=person.player_id)

role = rating["role"].iloc[0] if len(rating) else person.role
about = [
    view.team_of(person),
    markup.tag(role),
    markup.tag(person.region),
    f"Last played {words.day(person.last_played)}",
]
links = [
    ("Compare", view.href("compare", player=person.player_id)),
    ("Find a replacement", view.href("roster", player=person.player_id, model="career")),
]
show(
    markup.hero(view.flag(person.player_id) + person.player, about, links, "Player"),
    profile.headline(view, rating.iloc[0]) if len(rating) else profile.not_rated(view, person),
)

maps = view.ratings.rows("player_maps", player_id=person.player_id)
match url.tab(["Over time", "Why this rating", "Agents and maps", "Match log"]):
    case "Over time":
        profile.career(view, person.player_id, rating, maps)
    case "Why this rating":
        profile.explanation(rating)
    case "Agents and maps":
        profile.splits(view, maps)
    case "Match log":
        profile.match_log(view, maps)
