import io


def hit(value="x"):
    print("hit")
    return value


def handler():
    hit()  # sink
    out = hit()  # sink
    first, second = hit("ab")  # sink
    table = {}
    table[hit()] = 1  # sink
    with hit(io.StringIO()) as stream:  # sink
        stream.read()
    for _ in hit():  # sink
        pass
    if not out: pass
    elif hit(): out.strip()  # sink
    later = lambda: hit()  # sink
    later()
    str(
        hit(),  # sink
    )
    return hit(out.strip())  # sink


handler()
print("end")
