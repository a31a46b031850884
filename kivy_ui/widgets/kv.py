"""Load the kv rules that lie beside a module, with the names that every kv file may use."""

from pathlib import Path

from kivy.lang import Builder, global_idmap

from companion.core.phrases import say, say_as, say_n
from kivy_ui.widgets import theme

global_idmap.update(theme=theme, Look=theme.Look, say=say, say_as=say_as, say_n=say_n)


def load_kv(module_file: str) -> None:
    """Call it as `load_kv(__file__)`: `home.py` has its rules in `home.kv`."""
    Builder.load_file(str(Path(module_file).with_suffix(".kv")))
