"""Reading army files, reporting on them, and generating armies."""
