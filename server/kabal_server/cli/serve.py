"""`kabal serve`."""

from typing import Annotated

import typer

from kabal_server.cli.running import DataDir, RedisUrl, faults_in_one_line
from kabal_server.runtime.loop import run


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(help="The port.", show_default="8080")] = None,
    lan: Annotated[
        bool | None, typer.Option("--lan", help="Let friends on your Wi-Fi play, by a QR code.")
    ] = None,
    share: Annotated[
        bool | None,
        typer.Option("--share", help="Let friends far away play for an evening, by cloudflared."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="The address in links, behind a proxy or a tunnel.")
    ] = None,
    private: Annotated[
        bool | None,
        typer.Option(
            "--private/--no-private",
            help="Let in only those with the invitation.",
            show_default="as it was, or private with --share",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes that share the port.", show_default="1")
    ] = None,
    data_dir: DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Host Kabal. Each flag is also a variable, such as KABAL_PORT."""
    # Imported here, so that the other commands start without loading a server.
    from kabal_server.hosting.host import host_kabal
    from kabal_server.settings import read_settings

    with faults_in_one_line():
        settings = read_settings(
            host=host,
            port=port,
            lan=lan,
            share=share,
            public_url=public_url,
            private=private,
            workers=workers,
            data_dir=data_dir,
            redis_url=redis_url,
        )
        run(host_kabal(settings))
