"""The JSON routes, by subject. Each runs in a thread, since bots and planners would hold up the event loop."""
