"""A camera that looks only when the test waits, so that the referee's delays take no real time."""


class LockstepFeed:
    """Stands in for `hardware.cameras.Feed`, without its threads. Its camera must not fail."""

    fault = None

    def __init__(self, opener, on_frame, rate):
        self._camera, self._on_frame, self.period = opener(), on_frame, 1 / rate

    def start(self):
        pass

    def look(self):
        self._on_frame(self._camera.capture())

    def close(self):
        self._camera.close()
