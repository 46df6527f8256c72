"""Timers under SimCord, made to fire at the same point in a test on any machine.

SimCord lets each of the bot's timers fire in real time too. On a slow machine a click would then
be deferred, or a turn run out, merely because the test took long.
"""

from contextvars import Context

import simcord
from simcord._dpy_internals import real_monotonic

PATIENCE = 120  # real seconds for the bot to finish what it is doing
SHORT = 5  # seconds; a longer timer fires only when the test lets that time pass
GLANCE = 0.005  # real seconds between looks at whether the bot is waiting for a short timer


def keep_simulated_time(patch, sees_all_work):
    """A short timer fires once the bot has nothing else to do.

    Where some of its work cannot be seen, as with PostgreSQL, short timers keep real time.
    """
    schedule, settle = simcord.Env._schedule_timer, simcord.Env._settle_internal

    def scheduled(env, timer, *args):
        def glance():
            if timer.handle.cancelled():
                return
            if _only_waits_for(env, timer):
                schedule(env, timer, *args)
                real = timer.real_handle
                real._run()
                real.cancel()
            else:
                look_later()

        def look_later():
            timer.real_handle = env._runtime.call_at(
                real_monotonic() + GLANCE, glance, context=Context()
            )

        if timer.when - env._virtual_time >= SHORT:
            return
        if sees_all_work:
            look_later()
        else:
            schedule(env, timer, *args)

    async def settled(env, *, timeout=None, idle=None, **options):
        await settle(env, timeout=PATIENCE, idle=GLANCE, **options)

    patch.setattr(simcord.Env, "_schedule_timer", scheduled)
    patch.setattr(simcord.Env, "_settle_internal", settled)


def _only_waits_for(env, timer):
    if env._work.executors or env._advancing:
        return False
    pending = [each for each in env._work.callbacks if not each.handle.cancelled()]
    if any(each.when is None for each in pending):
        return False
    # A long timer that is due sooner has no real one, so it fires only on the way to this one.
    return not any(each.when < timer.when and each.real_handle for each in pending)
