"""The running device without its screen: camera worker, outputs, notices and settings."""
