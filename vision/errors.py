"""Errors whose messages can be translated, and those that the readers raise."""


class TemplateError(Exception):
    """Keeps its sentence apart from the values, so that the companion can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values


class VisionError(TemplateError):
    """A fault in what the owner gave a reader."""


class PictureError(VisionError):
    """A file is not a picture that can be read."""


class LessonError(VisionError):
    """Nothing reliable can be learnt from a lesson."""


class KitError(VisionError):
    """What was learnt cannot be loaded again."""
