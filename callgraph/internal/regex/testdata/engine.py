"""Answers each line, a pattern and a text in hexadecimal, as engine_test.go describes."""
import re
import sys

for line in sys.stdin:
    pattern, text = (bytes.fromhex(part).decode() for part in line.rstrip("\n").split(","))
    try:
        r = re.compile(pattern)
    except re.error:
        print("refused")
        continue
    found = "".join("01"[bool(f(text))] for f in (r.search, r.match, r.fullmatch))
    print(found, r.sub("#", text).encode().hex())
