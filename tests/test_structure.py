"""The layout rules of docs/architecture.md that the import contracts cannot state."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from companion.registry import DEMOS

ROOT = Path(__file__).parents[1]
PACKAGES = "companion", "hardware", "kivy_ui", "vision"


def sources(*patterns):
    return [path for package in PACKAGES for pattern in patterns for path in (ROOT / package).rglob(pattern)]


def test_no_modules_import_each_other_even_for_typing():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_no_class_name_is_used_twice():
    places = defaultdict(list)
    for path in sources("*.py"):
        for name in re.findall(r"^class _?(\w+)", path.read_text("utf-8"), re.MULTILINE):
            places[name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_only_a_games_own_folders_and_the_registries_name_it():
    game = re.compile("|".join(DEMOS), re.IGNORECASE)
    shared = [path for path in sources("*.py", "*.kv") if not game.search(str(path.relative_to(ROOT)))]
    assert {path.name for path in shared if game.search(path.read_text("utf-8"))} == {"registry.py"}


def test_no_test_imports_a_benchmark():
    tests = [path for path in (ROOT / "tests").rglob("*.py") if "benchmarks" not in path.parts]
    importing = re.compile(r"^\s*(from|import) tests(\.| import )benchmarks", re.MULTILINE)
    assert [path for path in tests if importing.search(path.read_text("utf-8"))] == []
