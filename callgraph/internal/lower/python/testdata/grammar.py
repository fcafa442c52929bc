# What the grammar lacks or misreads, and Python 2.
type(o).x = run()
pair = *a.b(), 1
with a if b else c as d:
    pass
print >>log, "x", y
exec code in scope
try:
    pass
except KeyError, e:
    raise Failure, "why"
except A, B, C:
    pass
page = t"<b>{name}</b>"
total = a + \
    b


def first[T = int](xs):
    if xs:
        return (xs.
  head)
