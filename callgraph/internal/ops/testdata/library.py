"""Evaluates each line, a JSON pair of an expression and its text s, and prints the JSON result."""
import html, ipaddress, json, posixpath, re, shlex, sys, urllib.parse, uuid


def parses(parser, s):
    try:
        parser(s)
    except ValueError:
        return False
    return True


for line in sys.stdin:
    expression, s = json.loads(line)
    try:
        print(json.dumps(eval(expression)))
    except ValueError as error:
        print(json.dumps(f"failed: {error}"))
