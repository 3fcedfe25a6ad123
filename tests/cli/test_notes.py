from io import StringIO

from rich.console import Console
from rich.live import Live

from corefer.cli.output import note


def test_a_note_goes_above_a_live_display(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen = StringIO()
    with Live("Training", console=Console(file=screen, force_terminal=True), auto_refresh=False):
        note("epoch 1 [of] 2", "progress")
    assert "progress: epoch 1 [of] 2\nTraining" in screen.getvalue()
