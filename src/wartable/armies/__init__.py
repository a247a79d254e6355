"""Reading army files, and reporting on them."""
