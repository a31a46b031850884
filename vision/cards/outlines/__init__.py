"""Find the outlines of cards whose faces are not known, as in a lesson.

`contours` and `borders` propose and score quadrilaterals, and `choosing` picks the cards among them. When
the number of cards is known, `blobs`, `joint_alignment` and `sides` also fit them all together, which finds
borders too faint for any one card, and `merging` takes the better outline for each.
"""
