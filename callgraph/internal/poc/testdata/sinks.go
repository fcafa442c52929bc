package main

import (
	"os"
	"strings"
)

func hit(s string) (string, error) { write("hit\n"); return s, nil }

func skipped(only string) {
	hit(strings.ToLower(only)) // sink
	var out string
	out, _ = hit(out)   // sink
	if pair(hit(out)) { // sink
		return
	}
}

func declared() (n, m int, err error) {
	out, err := hit( // sink
		"x",
	)
	return len(out), 0, err
}

func returned() (string, error) { return hit("x") } // sink

func header() *int {
	if _, err := hit("x"); err != nil { // sink
		return nil
	}
	return new(int)
}

func loop() {
outer:
	for pair(hit("x")) { // sink
		continue outer
	}
}

func pair(string, error) bool { return false }

func main() {
	skipped("x")
	declared()
	returned()
	header()
	loop()
	write("end\n")
}

func write(s string) { os.Stdout.WriteString(s) }
