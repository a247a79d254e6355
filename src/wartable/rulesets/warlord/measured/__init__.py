"""What only the table on the screen needs: the paths of figures, and the outlines of templates."""
