"""public.txt lists what has been released. Lines may be added to it, and never changed or taken out."""

import inspect
import tempfile
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import typer

import wartable
from tests.web.serving import serve
from wartable import cli, kit

PINNED = Path(__file__).parent / "public.txt"


def arguments(name, function):
    yield name
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = "" if each.kind is each.KEYWORD_ONLY else f"{place}:"
        yield f"{name}({where}{each.name}{'' if each.default is each.empty else '='})"


def python_names(module):
    for name in module.__all__:
        thing, full = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isfunction(thing):
            yield from arguments(full, thing)
            continue
        yield full
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            yield from (f"{full}.{field}" for field in getattr(thing, "__struct_fields__", ()))
            yield from (f"{full}.{field}" for field in getattr(thing, "__dataclass_fields__", ()))
    for method in ("__init__", "advice", "answer", "delegate", "undo", "survivors", "save", "load", "fork"):
        yield from arguments(f"wartable.Battle.{method}", getattr(wartable.Battle, method))
    yield from arguments("wartable.kit.Position.answered", kit.Position.answered)


def commands(command, name="wartable"):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{name} {word}")


def routes():
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as client:
        paths = client.get("/api/openapi.json").json()["paths"]
        pages = [route.path_format for route in client.app.routes if not route.path.startswith("/api")]
    yield from (f"{method.upper()} {path}" for path, methods in paths.items() for method in methods)
    yield from (f"page {path}" for path in pages)


def extras():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return (f"extra {name}" for name in project["optional-dependencies"])


def offered():
    sets = [point.name for point in entry_points(group="wartable.rulesets") if point.module.startswith("wartable.")]
    names = (*python_names(wartable), *python_names(kit), *commands(typer.main.get_command(cli.app)), *routes())
    return sorted({*names, *extras(), *(f"rule set {name}" for name in sets)})


def test_what_is_offered_is_what_is_pinned():
    assert offered() == PINNED.read_text(encoding="utf-8").splitlines()
