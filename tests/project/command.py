"""What the tests of the tslex command share."""

import io
import os
import resource
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

from scratch import BUILD, ScratchTest

TSLEX = BUILD / "tslex"
CODE = "model/code/__torch__.py"


def archive(members: dict[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return stream.getvalue()


def model(code: str = "class M(Module):\n  a : int\n") -> dict[str, str | bytes]:
    """Return the members of a model with no weights, whose class is M."""
    data = b"\x80\2c__torch__\nM\n)\x81}b."
    return {
        "model/data.pkl": data,
        CODE: code,
        "model/constants.pkl": b"\x80\2).",
        "model/version": "3",
    }


def limited(kind: int, size: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(kind, (size, size))


class CommandTest(ScratchTest):
    def tslex(
        self,
        *arguments: str | Path,
        stdin: bytes = b"",
        env: dict[str, str] | None = None,
        before: Callable[[], None] | None = None,
    ) -> tuple[int, str, str]:
        done = subprocess.run(
            [TSLEX, *arguments],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env=os.environ | (env or {}),
            preexec_fn=before,
            check=False,
        )
        # Decoding is strict, so every run also checks that the output is UTF-8.
        out, err = done.stdout.decode(), done.stderr.decode()
        self.assertNotRegex(out + err, "[\x00-\x08\x0b-\x1f\x7f-\x9f]")
        return done.returncode, out, err
