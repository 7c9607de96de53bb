"""The check that ends a part: nothing acknowledged is lost, and `spider verify` is clean."""

from tests.harness.site import Site


def audit(site: Site, acknowledged: dict[str, list[str]]) -> None:
    stored = site.call("stored_logs", list(acknowledged))
    # A log may be longer: a move can be stored although its client never heard so.
    lost = [
        game
        for game, log in acknowledged.items()
        if game not in stored or stored[game][: len(log)] != log
    ]
    assert not lost, f"Acknowledged actions are missing from {lost}"
    verified = site.run("verify", timeout=None)
    assert verified.returncode == 0, verified.stdout[-3000:] + verified.stderr[-3000:]
