"""Bring your lessons up to date, and keep your answers, settings and added cells."""

from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _, speaking
from nnlib.cli.arguments import add_folder
from nnlib.course.copy import Copy, find_folder
from nnlib.course.files import language_of
from nnlib.course.merge import merge
from nnlib.course.stamp import is_current


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def run(options: Namespace) -> None:
    copy, replaced = Copy(find_folder(options.dir)), False
    for name in copy.names():
        own = copy.open(name)
        latest = copy.latest(name, own)
        if is_current(own, latest, name):
            continue
        if own is None:
            said = _("{name}: could not be read, so it is replaced by a clean one", name=name)
        else:
            with speaking(language_of(name)):
                count = merge(own, latest, name)
            said = _("{name}: updated (cells of yours kept: {count})", name=name, count=count)
        copy.replace(name, latest)
        replaced = True
        say(said)
    for name in copy.add_missing():
        say(_("{name}: added", name=name))
    if replaced:
        say(_("The old files are in {folder}.", folder=copy.backups))
        say(_("If a lesson is open in JupyterLab, close it without saving, and open it again."))
    else:
        say(_("Your lessons are up to date."))
