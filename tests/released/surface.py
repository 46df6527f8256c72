"""What a release offers to other programs."""

import ast
import dataclasses
import inspect
import pkgutil
from enum import Enum
from importlib import import_module

import typer

import dominoes_engine
from dominoes_bot.chat.bot import Bot
from dominoes_bot.cli import app
from dominoes_bot.settings import Settings


def defined_in(module):
    """The public names that a module defines or exports, and not those it merely imports."""
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = getattr(node, "targets", None) or [node.target]
            names += [n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def parameters(thing):
    """In order, with a ? after each that may be left out."""
    is_enum = inspect.isclass(thing) and issubclass(thing, Enum)
    if is_enum or not (
        inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)
    ):
        return []
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # it is built in
        return []
    optional = [
        each for each in found if each.default is not each.empty or each.kind is each.VAR_KEYWORD
    ]
    return [each.name + "?" * (each in optional) for each in found]


def members(kind):
    ours = [each for each in kind.__mro__ if each.__module__.startswith("dominoes_")]
    names = [name for each in ours for name in vars(each)]
    if dataclasses.is_dataclass(kind):
        names += [field.name for field in dataclasses.fields(kind)]
    return sorted({name for name in names if not name.startswith("_")})


def engine():
    found = pkgutil.walk_packages(dominoes_engine.__path__, "dominoes_engine.")
    for module in (dominoes_engine, *(import_module(each.name) for each in found)):
        for name in defined_in(module):
            thing = getattr(module, name)
            yield f"{module.__name__}:{name}", parameters(thing)
            if inspect.isclass(thing) and not hasattr(module, "__path__"):
                for member in members(thing):
                    found = parameters(getattr(thing, member, None))
                    yield f"{module.__name__}:{name}.{member}", found


def program():
    yield "Bot", parameters(Bot)
    for name in Settings.model_fields:
        yield f"setting {name}", []
    for name, command in typer.main.get_command(app).commands.items():
        for option in command.params:
            yield f"dominoes-bot {name} {option.opts[0]}", []
        yield f"dominoes-bot {name}", [each.name for each in command.params if each.required]


def surface():
    return dict([*engine(), *program()])
