from pathlib import Path

import click

from relwhy.cli import _options


@click.command()
@click.argument("folder", metavar="[PROJECT]", required=False, type=click.Path(file_okay=False, path_type=Path))
@click.option("--new", is_flag=True, help="Start an empty project in the folder, if it has none.")
@click.option("--port", type=click.IntRange(0, 65535), default=8421, help="0 takes any free port.")
@click.option("--model", help="A folder, a hub id or a bundled name.  [default: the project's, or the bundled ones]")
@click.option("--entities", metavar="SOURCE", help="Where entities in pasted text come from, as for `extract`.")
@click.option(
    "--corrections",
    type=click.Path(file_okay=False, path_type=Path),
    default="relwhy-corrections",
    help="Without a project, the folder for corrections and retrained models.",
)
@click.option("--host", default="127.0.0.1", help="The address to listen on. Any but loopback needs a token.")
@click.option("--allow-host", "names", metavar="NAME", multiple=True, help="A name by which others reach this machine.")
@click.option("--token", envvar="RELWHY_TOKEN", show_envvar=True, help="[default: a new one, where one is needed]")
@_options.threads
@_options.as_json
def serve(
    folder: Path | None,
    new: bool,
    port: int,
    model: str | None,
    entities: str | None,
    corrections: Path,
    host: str,
    names: tuple[str, ...],
    token: str | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Start the review app and the HTTP API.

    Without a project it serves the reader alone: the Sentence page, /api/predict and /api/extract.
    """
    from relwhy.cli._output import print_json
    from relwhy.web import listening
    from relwhy.web.app import create_app
    from relwhy.web.readers import Readers
    from relwhy.web.server import Server, open_project

    access = listening.access_for(host, names, token)
    with listening.listen(host, port) as listener:
        project = open_project(folder, new) if folder else None
        server = Server(project, Readers(project, model, entities, threads), corrections)
        app = create_app(server, access)
        url = listening.url_of(names[0] if names else host, listener)
        if as_json:
            print_json([{"url": url, "host": host, "port": listener.getsockname()[1], "token": access.token}])
        else:
            click.echo(f"Open {url}/{f'?token={access.token}' if access.token else ''} in a browser. Ctrl+C stops.")
        server.warm_up()
        listening.run(app, listener)
