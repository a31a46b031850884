"""Set-up on the touchscreen: aiming the camera, the frame that every guide shares, and the list of kits."""
