"""The table on the screen, which measures. Bots may use its prompts and distances; rule flow may not."""
