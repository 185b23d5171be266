"""Become the webfetch binary, for a runner that starts only Python files."""

# Every call pays for these, so only what is built in or loaded already:
# "threading" alone would add a third to Python's start.
import _thread
import os
import resource

# The model gets 8,000 UTF-16 units of a result, the runner's status line included.
COMMAND: list[str] = ["/usr/local/bin/webfetch", "--lang", "zh", "--page-size", "7950"]
# Go starts its threads before main, so only the environment can keep them few.
ENVIRONMENT: dict[str, str] = {"GOMAXPROCS": "1"}
# What the binary then needs besides this process. With fewer, Go dies with a trace.
THREADS: int = 4


def has_room_for_threads() -> bool:
    """Only the kernel can count the uid's tasks: some are in other containers."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NPROC)
    if soft == resource.RLIM_INFINITY:
        return True
    # One thread under a lowered limit proves as much as all of them, for less.
    resource.setrlimit(resource.RLIMIT_NPROC, (max(soft - THREADS + 1, 0), hard))
    try:
        _thread.start_new_thread(int, ())  # execve ends it, and waits for that
    except RuntimeError:
        return False
    resource.setrlimit(resource.RLIMIT_NPROC, (soft, hard))
    return True


def become_webfetch() -> str:
    """Return only on failure, with the code that says why."""
    if not has_room_for_threads():
        return "E_TIMEOUT"  # the one code after which the model tries again
    try:
        os.execve(COMMAND[0], COMMAND, ENVIRONMENT)
    except OSError:
        return "E_UNFETCHABLE"


if __name__ == "__main__":
    print(become_webfetch())
    raise SystemExit(2)
