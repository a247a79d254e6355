"""Results put into words, tables and pictures, for the terminal and for self-contained HTML files."""
