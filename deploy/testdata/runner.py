"""A stand-in for the runner: each connection gets one run of COMMAND.

usage: runner.py SOCKET WORK_FOLDER COMMAND...
"""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile


def serve(path: str, work: str, *command: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.unlink(path)
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(path)
    os.chmod(path, 0o660)
    listener.listen()
    print("listening", flush=True)
    while True:
        with listener.accept()[0] as api, tempfile.TemporaryDirectory(dir=work) as cwd:
            request = api.makefile("rb").read()
            run = subprocess.run(command, input=request, capture_output=True, cwd=cwd, check=False)
            api.sendall(run.stderr + run.stdout)


if __name__ == "__main__":
    serve(*sys.argv[1:])
