"""Gathers the subcommands into one program."""

import typer

from wartable.cli import army, balance, battle, gauntlet, improve, odds, replay, rules, serve, studies

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(battle.battle)
app.command()(replay.replay)
app.command()(odds.odds)
app.command()(rules.rules)
app.command()(studies.simulate)
app.command()(studies.compare)
app.command()(studies.price)
app.command()(gauntlet.gauntlet)
army.app.command()(improve.improve)
app.command()(balance.balance)
app.add_typer(army.app, name="army")


@app.callback(invoke_without_command=True)
def wartable(context: typer.Context) -> None:
    """A rules engine for tabletop fantasy wargames. With no command, it serves the table and opens your browser."""
    if context.invoked_subcommand is None:
        serve.serve()
