"""Kits: what Tableside has learnt of an owner's own copy of a game.

OpenCV is imported only when a kit first looks at a picture, so that listing kits is quick.
"""

from companion.kits.kit import Kit, Reader
from companion.kits.store import KitStore
from companion.kits.teach import teach

__all__ = ["Kit", "KitStore", "Reader", "teach"]
