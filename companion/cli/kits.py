"""`tablesidectl kits`: list, choose, rename, delete, export and import the kits of a data folder."""

import argparse
from pathlib import Path

from companion.cli.main import add_data_option
from companion.cli.output import Answer, answer_each, report, show
from companion.kits import Kit, KitStore
from companion.registry import KIT_KINDS
from companion.storage.paths import data_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_option(parser)
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(metavar="ACTION")
    for name, action, purpose, arguments in (
        ("list", _list, "list the kits (the default)", ()),
        ("use", _use, "have a game use this kit", ("name",)),
        ("rename", _rename, "give a kit another name", ("name", "new_name")),
        ("delete", _delete, "delete a kit", ("name",)),
        ("export", _export, "write a kit as one file, or into a folder", ("name", "file")),
        ("import", _import, "add exported kits, or folders made by teach", ()),
    ):
        command = actions.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        command.set_defaults(action=action)
        # These may stand before the action or after it.
        command.add_argument("--json", action="store_true", default=argparse.SUPPRESS)
        command.add_argument("--data", type=Path, metavar="DIR", default=argparse.SUPPRESS)
        for argument in arguments:
            command.add_argument(argument, metavar=argument.upper())
    actions.choices["import"].add_argument("files", type=Path, nargs="+", metavar="FILE")


def run(args: argparse.Namespace) -> int:
    return int(args.action(KitStore(data_folder(args.data) / "kits"), args) or 0)


def _list(store: KitStore, args: argparse.Namespace) -> int:
    kits, damaged = store.kits(), store.damaged()
    for kit in kits:
        show(_described(store, kit), as_json=args.json)
    for fault in damaged.values():
        report(fault, as_json=args.json)
    if not (kits or damaged or args.json):
        print("There are no kits yet. Make one under Set-up on the screen, or import one.")
    return int(bool(damaged))


def _use(store: KitStore, args: argparse.Namespace) -> None:
    store.choose(kit := store.named(args.name))
    show(_described(store, kit), as_json=args.json)


def _rename(store: KitStore, args: argparse.Namespace) -> None:
    show(_described(store, store.rename(store.named(args.name), args.new_name)), as_json=args.json)


def _delete(store: KitStore, args: argparse.Namespace) -> None:
    # A damaged kit has no name but its folder's.
    folder = store.folder / args.name
    store.delete(folder if folder in store.damaged() else store.named(args.name).folder)
    show(Answer({"deleted": args.name}, f"Deleted {args.name}."), as_json=args.json)


def _export(store: KitStore, args: argparse.Namespace) -> None:
    file = store.export(store.named(args.name), Path(args.file))
    show(Answer({"file": str(file)}, f"Wrote {file}."), as_json=args.json)


def _import(store: KitStore, args: argparse.Namespace) -> int:
    return answer_each(args.files, lambda file: _described(store, store.import_(file)), as_json=args.json)


def _described(store: KitStore, kit: Kit) -> Answer:
    in_use = store.chosen(kit.kind) == kit
    data = {"name": kit.name, "kind": kit.kind, "in_use": in_use, "folder": str(kit.folder)}
    return Answer(data, f"{kit.name}: {KIT_KINDS[kit.kind].title}{', in use' * in_use} ({kit.folder})")
