"""Every language is complete and well formed."""

import ast
import re
from collections import Counter
from functools import cache
from itertools import zip_longest
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from dominoes_bot.chat.commands import Translator
from dominoes_bot.ui.language import LANGUAGES, catalogue, language_for
from tools import translations
from tools.translations import KEYWORDS, SOURCE, walk

tree, messages = cache(translations.tree), cache(translations.messages)

translated = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])


@cache
def po_file(language):
    with (SOURCE / "locales" / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def entries(language):
    return {entry.id: entry for entry in po_file(language) if entry.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def pairs(language):
    """Each English text with its translation, singular and plural apart."""
    for entry in entries(language).values():
        english = forms(entry.id)
        yield from zip_longest(english, forms(entry.string), fillvalue=english[-1])


def command():
    return tree().get_command("dominoes")


@translated
def test_everything_is_translated(language):
    done = {
        key for key, each in entries(language).items() if all(forms(each.string)) and not each.fuzzy
    }
    assert messages() - done == set(), "run `make translations`, and fill in the blanks"


@pytest.mark.parametrize(
    "jargon", [r"pips?\b", r"(go|goes|going|went) out", "boneyard", r"suits?\b"]
)
def test_jargon_comes_only_in_the_line_that_defines_it(jargon):
    using = [each for each in map(str, messages()) if re.search(rf"\b{jargon}", each, re.I)]
    assert [each for each in using if not each.startswith("*Players also call")] == []


@translated
def test_no_entry_is_unused(language):
    assert entries(language).keys() - messages() == set()


def test_no_message_hides_from_babel_in_an_f_string():
    hidden = [
        f"{path.name}: {call.args[0].value}"
        for path in SOURCE.rglob("*.py")
        for string in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in KEYWORDS
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []


@translated
def test_placeholders_and_markdown_survive(language):
    def skeleton(text):
        fields = {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}
        return fields, Counter(re.findall(r"\*+|[_~`\n]", text))

    assert [text for english, text in pairs(language) if skeleton(text) != skeleton(english)] == []


@translated
def test_the_commands_cited_are_the_translated_ones(language):
    def cited(text):
        return re.findall(r"`(/dominoes )?([^\W\d][\w-]*)`", text)

    names = {each.name: catalogue(language).gettext(each.name) for each in command().commands}
    citing = [(english, text) for english, text in pairs(language) if cited(english) or cited(text)]
    assert citing
    for english, text in citing:
        assert cited(text) == [(top, names[name]) for top, name in cited(english)], text


@translated
def test_names_are_valid_and_distinct(language):
    translate = catalogue(language).gettext
    for part in walk(command().to_dict(tree())):
        for option in part.get("options", ()):
            name = translate(option["name"])
            assert re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower()
        siblings = [each["name"] for each in (*part.get("options", ()), *part.get("choices", ()))]
        # Discord also refuses a translation that is a sibling's English name.
        taken = [name for english in siblings for name in {english, translate(english)}]
        assert len(taken) == len(set(taken)), taken


async def test_the_command_fits_in_all_languages_at_once():
    payload = await command().get_translated_payload(tree(), Translator())
    assert set(payload["name_localizations"].values()) == {"dominoes"}
    assert set(map(language_for, payload["name_localizations"])) == LANGUAGES.keys() - {"en"}
    size = 0
    for part in walk(payload):
        size += len(str(part.get("value", "")))
        for field in part.keys() & {"name", "description"}:
            # Of each field, Discord counts only the longest version.
            longest = max(part[field], *part[f"{field}_localizations"].values(), key=len)
            assert len(longest) <= 100, longest
            size += len(longest)
    assert size <= 8000
