"""Print the script that makes Tab complete athena's commands."""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from athena.cli.output import json_option, print_json

_SHELLS = {"bash": BashComplete, "fish": FishComplete, "zsh": ZshComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@json_option
@click.pass_context
def command(ctx: click.Context, shell: str, as_json: bool) -> None:
    """Print the script that makes Tab complete athena's commands and options.

    \b
    In ~/.bashrc:    eval "$(athena completion bash)"
    In ~/.zshrc:     eval "$(athena completion zsh)"
    In config.fish:  athena completion fish | source
    """
    script = _SHELLS[shell](ctx.find_root().command, {}, "athena", "_ATHENA_COMPLETE").source()
    if as_json:
        print_json({"shell": shell, "script": script})
    else:
        click.echo(script)
