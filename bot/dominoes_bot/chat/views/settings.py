"""The panels for a server's settings and a person's own."""

from typing import Literal

from dominoes_bot.chat.views import choosing
from dominoes_bot.chat.views.names import clock_name
from dominoes_bot.club.settings import CLOCKS, Preferences, ServerSettings
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import given
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import LANGUAGES, _
from dominoes_bot.ui.screen import (
    Button,
    Card,
    ChannelMenu,
    Menu,
    Option,
    Private,
    Row,
    Style,
    lines,
    paragraphs,
)


def server(settings: ServerSettings) -> Private:
    others = [
        kind.view.title(settings.setup(kind).options)
        for key, kind in RANKED.items()
        if key != settings.game and given(settings.house_for(kind))
    ]
    text = paragraphs(
        _default_game(settings),
        _("Other games with house rules: {games}", games="; ".join(others)) if others else None,
    )

    def menu(
        field: Literal["clock", "language"], names: dict[object, str], current: object
    ) -> Menu:
        options = [
            Option(name, actions.Set(field, str(key)), key == current)
            for key, name in names.items()
        ]
        return Menu(names[current], options)

    languages: dict[object, str] = {"": _("Public messages: follow Discord")}
    languages |= {code: _("Public messages: {name}", name=name) for code, name in LANGUAGES.items()}
    rows: list[Row] = [
        choosing.families(_("Change the default game"), "default"),
        menu("clock", {seconds: clock_name(seconds) for seconds in CLOCKS}, settings.clock),
        menu("language", languages, settings.language or ""),
        ChannelMenu(_("Games may start in any channel"), actions.Channels(), settings.channels),
    ]
    is_rating = settings.rates_real_tables
    rows.append(
        [
            Button(_("House rules"), actions.ShowHouseRules()),
            Button(_("Seasons"), actions.ShowCalendar()),
            Button(
                _("Stop rating real tables") if is_rating else _("Rate real tables"),
                actions.RateRealTables(not is_rating),
            ),
        ]
    )
    return Private(cards=[Card(text, _("Server settings"))], rows=rows)


def house_rules(settings: ServerSettings) -> Private:
    kind = KINDS[settings.game]
    rows = choosing.house_rules(kind, settings.house, actions.SetHouseRule, actions.ShowSettings())
    return Private(cards=[Card(_default_game(settings), _("House rules"))], rows=rows)


def _default_game(settings: ServerSettings) -> str:
    setup = settings.setup(KINDS[settings.game])
    return lines(
        _("Default game: **{game}**", game=setup.kind.view.title(setup.options)),
        choosing.unrated_notice(setup, setup.kind.players[0]),
    )


def me(chosen: Preferences, in_server: bool) -> Private:
    text = lines(
        _("Text mode is **on**: games are described in words, for screen readers.")
        if chosen.text_mode
        else _("Text mode is **off**. Turn it on to get words in place of pictures."),
        _(
            "Turn pings are **on**: I mention you when you are challenged or a table is"
            " waiting for you."
        )
        if chosen.pings
        else _("Turn pings are **off**. Your clock still runs."),
        _(
            "Forced moves are **played for you**. To the others they look like planned ones, but"
            " their speed is still a hint."
        )
        if chosen.autoplay
        else _(
            "Forced moves **wait for your tap**, except in Mexican Train and Chicken Foot over"
            " days."
        ),
    )
    privacy = _(
        "I keep your Discord id, your name in each server, your games and these choices, and"
        " nothing else. Forget me erases you everywhere."
    )
    buttons = [
        Button(
            _("Turn text mode off") if chosen.text_mode else _("Turn text mode on"),
            actions.Prefer("text_mode", not chosen.text_mode),
        ),
        Button(
            _("Turn pings off") if chosen.pings else _("Turn pings on"),
            actions.Prefer("pings", not chosen.pings),
        ),
    ]
    autoplay = Button(
        _("Leave forced moves to me") if chosen.autoplay else _("Play forced moves for me"),
        actions.Prefer("autoplay", not chosen.autoplay),
    )
    calls = [Button(_("Call me when a table opens"), actions.ShowCalls())] if in_server else []
    away = Button(_("Away until…"), actions.ShowAway())
    forget = [Button(_("Forget me"), actions.Forget(), Style.DANGER)]
    return Private(
        cards=[Card(paragraphs(text, privacy), _("Your settings"))],
        rows=[buttons, [autoplay], [*calls, away], forget],
    )


def confirm_forgetting() -> Private:
    text = _(
        "Erase your name, ratings, records and history in every server? You resign any game in"
        " progress, and your opponents keep their matches against a “Former player”. Any bar"
        " stays. This cannot be undone."
    )
    buttons = [
        Button(_("Erase me for good"), actions.Erase(), Style.DANGER),
        Button(_("Cancel"), actions.Me()),
    ]
    # Neither lands where Forget me was, so that a double tap erases nobody.
    return Private(text, rows=[[button] for button in buttons])
