"""The set-up guides: steps that turn an owner's pictures and taps into a lesson, and that into a kit.

The modules here serve every game. Each game's own steps are in its folder.
"""
