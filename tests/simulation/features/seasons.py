"""Seasons begin and end when a moderator says so, and then stay as they ended."""

from tests.simulation.feature import Feature, errand
from tests.simulation.features.standings import Board


class Seasons(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._began = {}  # the step, by season
        self._ended = []  # in the last step
        self._rows_seen = {}

    @errand(1.5)
    async def start_or_end_one(self):
        world = self.world
        club = world.server()
        moderator = world.moderator(club)
        panel = await world.tap(
            moderator, await world.command(moderator, club, "settings"), "Seasons"
        )
        if club in self.model.seasons and world.chance(0.7):
            await world.confirm(moderator, await world.tap(moderator, panel, "End the season"))
            await self.look_back()
        else:
            await world.confirm(moderator, await world.tap(moderator, panel, "Start a season"))

    @errand(1.5)
    async def look_back(self):
        world = self.world
        club = world.server()
        member = world.pick(world.people(club))
        if not self._began:
            return
        screen = await world.command(member, club, "leaderboard", by="rating", game="draw")
        seasons = [each for each in screen.controls if each.label.startswith("Words")]
        if seasons:
            await world.press(member, screen, world.pick(seasons[:2]))

    def learn(self, step):
        rows = self.facts.rows("SELECT id, server_id FROM seasons WHERE ended IS NULL")
        under_way = {row["server_id"]: row["id"] for row in rows}
        self._ended = [n for n in self.model.seasons.values() if n not in under_way.values()]
        self.model.seasons = under_way
        for season in under_way.values():
            self._began.setdefault(season, len(self.world.steps))

    def check(self, step):
        for season in self._ended:
            self.expect(step.was_asked, "Ending a season asks first")
            self._check_finale(step.club, season)
            if not step.is_form:
                was_shown = step.screen and step.screen.step >= self._began[season]
                self.expect(was_shown, "A panel ends only the season that it showed")

    def _check_finale(self, club, season):
        finale = next((each for each in self.world.shown if each.find("^## .* is over")), None)
        self.expect(finale and not finale.viewer, "A season ends with a finale")
        if crowned := finale and finale.find(r"🏆 \*\*(.*?)\*\*"):
            won = {p for m in self.model.counted(club) if m.season == season for p in m.won}
            champions = self.world.players_named(club, crowned[1])
            self.expect(champions <= won, "A season's champion won in it", finale.text)

    def read(self, screen):
        board = Board.read(self.world, screen)
        if not board or board.is_of_a_month or board.season in (None, *self.model.seasons.values()):
            return
        own = [n for n, match in self.model.matches.items() if match.season == board.season]
        rulings = sum(self.model.rulings[each] for each in own)
        for who, row in board.rows.items():
            key = board.season, board.by, board.game, board.against, who, rulings
            first = self._rows_seen.setdefault(key, row)
            details = f"It was {first}: {screen.text}"
            self.expect(row == first, "An ended season stays as it ended", details)
