"""Control flow, imports and targets."""
import os.path, json as j
from ..shop.models import Order as O, Item
DEBUG = False
from .local import *


def loops(rows):
    for key, (a, *rest) in rows:
        if a:
            continue
        elif rest:
            break
    else:
        return None
    while True:
        del rows[0]


def failures(path):
    try:
        with open(path) as f, lock:
            assert f, "empty"
    except (KeyError, ValueError) as e:
        raise
    except OSError:
        raise Failure from None
    else:
        pass
    finally:
        done()


def targets(o, xs):
    a = b = o.n
    o.items += xs
    a += "x"
    xs[1:] = xs[::-1]
    first, *middle, last = xs


if __name__ == "__main__":
    loops([])
