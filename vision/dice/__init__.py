"""Finding dice and reading their top faces, with a small convolutional network. It needs no lesson."""
