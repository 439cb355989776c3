"""The `rocwise` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NoReturn

from rocwise.analyses.contents import CALCULATORS
from rocwise.api.analysis import analyze
from rocwise.api.calculators import run_calculator
from rocwise.api.report import Report
from rocwise.api.screening import screen
from rocwise.cli import flags
from rocwise.export import formats
from rocwise.i18n import LANGUAGES, Translator
from rocwise.problems import InputError
from rocwise.settings import Settings, screening_options
from rocwise.settings.options import Option, options_of
from rocwise.version import __version__

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141
_ESSENTIAL = ("state", "positive", "markers", "language")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("command.usage", reason=message, command=self.prog)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    words = Translator()
    try:
        words = _language(arguments)
        given = _parser(words).parse_args(arguments or ["--help"])
        report = _report(given)
        shown = json.dumps(report.to_dict(), ensure_ascii=False, indent=2) + "\n" if given.json else report.text()
        for path in given.export:
            report.export(path, figure=given.figure if _is_figure(path) else None)
        print(shown, end="", flush=True)
    except InputError as error:
        said = error.explained(words, flags.as_flags, lambda notice: flags.hint(notice, words))
        print(f"rocwise: {said}", file=sys.stderr)
        return _BAD_INPUT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _language(arguments: Sequence[str]) -> Translator:
    """Known first, since the help and any complaint about the other flags are in it."""
    parser = _Parser(prog="rocwise", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", "--language", type=str.lower, choices=LANGUAGES, default="en")
    return Translator(parser.parse_known_args(arguments)[0].lang)


def _parser(words: Translator) -> _Parser:
    parser = _Parser(prog="rocwise", description=words.plain("command.about"), allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"rocwise {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, about: str, options: Iterable[Option], usage: str = "") -> argparse.ArgumentParser:
        about, usage = words.plain(about).replace("%", "%%"), f"rocwise {name} {usage}[options]"
        command = commands.add_parser(name, help=about, description=about, usage=usage, allow_abbrev=False)
        command.add_argument("--json", action="store_true", help=words.plain("command.json"))
        extensions = ", ".join(f".{each}" for each in formats.FORMATS)
        exported = words.plain("command.export", formats=extensions)
        command.add_argument("--export", action="append", default=[], metavar="PATH", help=exported)
        command.add_argument("--figure", metavar="NAME", help=words.plain("figures.flag"))
        command.add_argument("--saved", metavar="PATH", help=words.plain("command.saved"))
        further = command.add_argument_group(words.plain("command.further"))
        for option in options:
            flags.add_flag(command if option.name in _ESSENTIAL else further, option, words)
        return command

    usage = "FILE --state COLUMN --positive VALUE --marker COLUMN[:high|:low] "
    study = add("analyze", "command.analyze", options_of(Settings).values(), usage)
    study.add_argument("file", help=words.plain("command.file"))
    study.add_argument("--predictions", metavar="PATH", help=words.plain("combination.command"))
    study.add_argument("--freeze", metavar="PATH", help=words.plain("cohorts.command"))
    screening = add("screen", "screening.command", screening_options(), "FILE --state COLUMN --positive VALUE ")
    screening.add_argument("file", help=words.plain("command.file"))
    screening.add_argument("--best", metavar="N", help=words.plain("screening.command_best"))
    for name, calculator in CALCULATORS.items():
        add(name, f"{name}.about", options_of(calculator.options).values())
    return parser


def _is_figure(path: str) -> bool:
    return formats.format_of(PurePath(path).suffix) in formats.FIGURE_FORMATS


def _report(given: argparse.Namespace) -> Report:
    figure_files = list(filter(_is_figure, given.export))  # an unknown format is refused before the work, not after
    if given.figure is not None and not figure_files:
        raise InputError("figures.no_figure_file")
    if given.command == "analyze":
        report = analyze(given.file, saved=given.saved, **flags.keywords(Settings, given))
        if given.predictions:
            report.export_predictions(given.predictions)
        if given.freeze:
            report.freeze(given.freeze)
        return report
    if given.command == "screen":
        found = screen(given.file, saved=given.saved, **flags.keywords(Settings, given))
        return found if given.best is None else found.analyze_best(given.best)
    return run_calculator(
        CALCULATORS[given.command], given.saved, flags.keywords(CALCULATORS[given.command].options, given)
    )
