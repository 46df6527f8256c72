"""How a handler is registered: for which button or command, for whom, and how urgently."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.table_context import TableContext, at_table
from dominoes_bot.chat.transport.admission import Need
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import Action, AtTable

Handler = Callable[..., Awaitable[None]]

AnyAction = TypeVar("AnyAction", bound=Action)
TableAction = TypeVar("TableAction", bound=AtTable)
AnyHandler = TypeVar("AnyHandler", bound=Handler)
ButtonHandler = Callable[[Context, AnyAction], Awaitable[None]]
TableHandler = Callable[[TableContext, TableAction], Awaitable[None]]


@dataclass(frozen=True)
class Route:
    handle: Handler
    right: Right = Right.TAKE_PART
    need: Need = Need.OTHER  # which decides who is served first under load


@dataclass(frozen=True)
class Subcommand:
    name: str
    description: str
    route: Route  # its handler takes a context, and then the options that its signature declares


@dataclass
class Routes:
    """The buttons and commands of one module. Each is refused to the barred unless it says not."""

    buttons: dict[type[Action], Route] = field(default_factory=dict)
    commands: list[Subcommand] = field(default_factory=list)

    def button(
        self, action: type[AnyAction], right: Right = Right.TAKE_PART, need: Need = Need.OTHER
    ) -> Callable[[ButtonHandler[AnyAction]], ButtonHandler[AnyAction]]:
        def register(handle: ButtonHandler[AnyAction]) -> ButtonHandler[AnyAction]:
            self._add_button(action, Route(handle, right, need))
            return handle

        return register

    def table_button(
        self, action: type[TableAction], right: Right = Right.TAKE_PART, need: Need = Need.OTHER
    ) -> Callable[[TableHandler[TableAction]], TableHandler[TableAction]]:
        """Register a button that is answered with how its table now stands."""

        def register(handle: TableHandler[TableAction]) -> TableHandler[TableAction]:
            async def at_its_table(context: Context, pressed: TableAction) -> None:
                table = await context.find_table(pressed.table)
                await at_table(context, table, lambda seated: handle(seated, pressed))

            self._add_button(action, Route(at_its_table, right, need))
            return handle

        return register

    def command(
        self, name: str, description: str, right: Right = Right.TAKE_PART, need: Need = Need.OTHER
    ) -> Callable[[AnyHandler], AnyHandler]:
        def register(handle: AnyHandler) -> AnyHandler:
            self.commands.append(Subcommand(name, description, Route(handle, right, need)))
            return handle

        return register

    @classmethod
    def joined(cls, *parts: "Routes") -> "Routes":
        whole = cls()
        for part in parts:
            whole.commands += part.commands
            for action, route in part.buttons.items():
                whole._add_button(action, route)
        return whole

    def _add_button(self, action: type[Action], route: Route) -> None:
        if action in self.buttons:
            raise TypeError(f"{action.__name__} has two handlers")
        self.buttons[action] = route
