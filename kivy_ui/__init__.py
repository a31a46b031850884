"""The touchscreen: draws the session's view and sends it taps."""
