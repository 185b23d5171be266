"""Become the webfetch binary, for a runner that starts only Python files."""

# Every call pays for these, so only what Python has loaded already:
# "threading" alone would add a third to its start.
import _thread
import os

# The model gets 8,000 UTF-16 units of a result, the runner's status line included.
COMMAND: list[str] = ["/usr/local/bin/webfetch", "--lang", "zh", "--page-size", "7950"]
# What Go needs besides this process, with one processor. Without them it dies with a trace.
THREADS: int = 4
# What the binary sets for itself so that Go's monitor thread wakes less. Set here, it covers Go's start too.
TIMER_SLACK_NS: bytes = b"4000000"


def become_webfetch() -> bytes:
    """Return only on failure, with the code that says why."""
    try:
        with open("/proc/self/timerslack_ns", "wb", buffering=0) as slack:
            slack.write(TIMER_SLACK_NS)
    except OSError:
        pass  # it only saves time
    # Some of the uid's tasks are in other containers, so the only way to learn
    # whether there is room for the threads is to start them. execve ends them.
    forever = _thread.allocate_lock()
    forever.acquire()
    _thread.stack_size(256 * 1024)  # address space is short too
    try:
        for _ in range(THREADS):
            _thread.start_new_thread(forever.acquire, ())
        # Go starts threads before main, so only the environment can keep them few.
        os.execve(COMMAND[0], COMMAND, {"GOMAXPROCS": "1"})
    except RuntimeError:
        return b"E_TIMEOUT\n"  # the one code after which the model tries again
    except OSError:
        return b"E_UNFETCHABLE\n"


if __name__ == "__main__":
    os.write(1, become_webfetch())
    os._exit(2)  # an orderly exit would have those threads to stop
