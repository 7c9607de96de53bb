"""`launcher.py TIMESTAMP ARGUMENTS...` is `spider ARGUMENTS...` under a clock that stands still.

A timestamp on standard input moves the clock, and is echoed once it has.
"""

import os
import runpy
import sys
from threading import Thread

import time_machine


def follow_orders(clock):
    # Unbuffered: a thread blocked inside sys.stdin would hold its lock at shutdown.
    while order := os.read(0, 64):
        clock.move_to(float(order))
        os.write(1, order)


if __name__ == "__main__":
    with time_machine.travel(float(sys.argv.pop(1)), tick=False) as clock:
        Thread(target=follow_orders, args=(clock,), daemon=True).start()
        runpy.run_module("spider_site", run_name="__main__")
