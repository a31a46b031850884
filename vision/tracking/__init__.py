"""Following a live table: register each frame, take out the light, and read only the places that changed."""
