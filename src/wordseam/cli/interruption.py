"""Makes sure that Ctrl-C ends the command, whatever it is waiting for."""

import os
import signal
import threading
import time

STATUS = 130
NUDGE_SECONDS = 0.1
LONGEST_EXIT_SECONDS = 5


def answer_interruptions() -> None:
    # Being told to end is then like Ctrl-C, which removes half-written files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "pthread_kill"):
        heard, told = os.pipe()
        os.set_blocking(told, False)
        signal.set_wakeup_fd(told, warn_on_full_buffer=False)
        signal.signal(signal.SIGURG, lambda number, frame: None)
        threading.Thread(target=nudge, args=(heard, threading.get_ident()), daemon=True).start()


def nudge(heard: int, main_thread: int) -> None:
    """Python acts on a signal only when the main thread runs.

    One that comes just before a blocking call, or to another thread, would wait as long as that
    call does. A second, harmless signal breaks the call off.
    """
    os.read(heard, 1)
    while True:
        time.sleep(NUDGE_SECONDS)
        signal.pthread_kill(main_thread, signal.SIGURG)


def limit_exit_time() -> None:
    """An interruption can leave a lock held, and Python would wait for the thread that needs it."""
    timer = threading.Timer(LONGEST_EXIT_SECONDS, os._exit, [STATUS])
    timer.daemon = True
    timer.start()
