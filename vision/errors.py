"""Faults in what the owner gave the reader."""


class VisionError(Exception):
    """Keeps its sentence apart from the values, so that the companion can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class PictureError(VisionError):
    """A file is not a picture that can be read."""


class LessonError(VisionError):
    """Nothing reliable can be learnt from a lesson."""


class KitError(VisionError):
    """What was learnt cannot be loaded again."""
