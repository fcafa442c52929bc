def text(x, w):
    return "a\n" r"\d\\" '\x41\u00e9', b"\xff", f"{{{x}}} {x!r} {x:>{w}} {x=}", 0x10, 0o17, -1, 1.5


def tests(a, b):
    return 0 < a <= b, a not in b, a is not None, (n := a if b else 0), not a or b


def collections(xs, more):
    squares = {k: v for k, v in xs if v}
    return [x for x in xs], all(x in more for x in xs), {**more, "a": 1}, f(*xs, k=1, **more)


async def stream(source):
    yield await source.read()
