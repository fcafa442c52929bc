def before(x):
    return x


def broken(x):
    run(x $ y)


def after(x):
    return x
