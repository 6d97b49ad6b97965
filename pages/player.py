"""One player: his career, the reasons for his rating, his splits and his maps."""

from sabr.ui import markup, search, url, words
from sabr.ui.frame import open_page
from sabr.ui.panel import show, stop
from sabr.ui.sections import leaderboards, profile

view = open_page()
leaderboard = leaderboards.current_players(view)
player_id = url.one("player") or leaderboard["player_id"].iloc[0]
found = view.ratings.rows("people", player_id=player_id)
if found.empty or not url.one("player"):
    search.pick_player(view, "Find a player", lambda row: view.href("player", player=row.player_id))
if found.empty:
    stop(f"No player with that id had played by {words.day(view.day)}. Search for him by name.")

person, rating = found.iloc[0], leaderboard[leaderboard["player_id"] == player_id]
now = rating.iloc[0] if len(rating) else person
about = [
    view.team(now),
    markup.tag(now.role),
    markup.tag(now.region),
    f"Last played {words.day(person.last_played)}",
]
compare = view.href("compare", player=player_id, role=now.role, model="career")
show(
    markup.heading(
        person.player, markup.join([*about, markup.link("Compare or replace him", compare)], " · "), level=1
    ),
    profile.headline(view, rating.iloc[0]) if len(rating) else markup.note(profile.NOT_RATED_NOW),
)

maps = view.ratings.rows("player_maps", player_id=player_id)
match url.tab(["Over time", "Why this rating", "Agents and maps", "Match log"]):
    case "Over time":
        profile.career(view, player_id, rating, maps)
    case "Why this rating":
        profile.explanation(rating)
    case "Agents and maps":
        profile.splits(view, maps)
    case "Match log":
        profile.match_log(view, maps)
