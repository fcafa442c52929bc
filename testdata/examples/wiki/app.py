"""A small wiki with security bugs in it, on purpose. Do not run it."""

import shlex
import sqlite3
import subprocess

from flask import Flask, request

app = Flask(__name__)
app.secret_key = "example-only-4f9a"


@app.route("/search")
def search():
    word = request.args["word"]
    subprocess.run(
        "grep -rl -- " + word + " pages",
        shell=True,
    )
    return "searched"


@app.route("/count")
def count():
    word = request.args["word"]
    subprocess.run("grep -rc -- " + shlex.quote(word) + " pages", shell=True)
    return "counted"


@app.route("/pages/<int:number>")
def page(number):
    db = sqlite3.connect("wiki.db")
    db.execute(f"SELECT title FROM pages WHERE id = {number}")
    return "found"


if __name__ == "__main__":
    app.run(debug=True)
