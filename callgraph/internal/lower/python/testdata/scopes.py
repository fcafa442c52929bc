count = 0


def outer(step, shared=[]):
    total = 0

    def inner(by=step):
        global count
        nonlocal total
        total = count = by
        step = 1

    return [lambda: step for step in shared], total


def shadowed(all, xs):
    return all(x for x in xs)
