package main

import (
	"net/http"
	"os"
	"regexp"
	"strings"
)

var isbn = regexp.MustCompile(`^[0-9]{13}$`)

// sanitize makes a file name safe.
func sanitize(name string) string {
	return strings.ReplaceAll(name, "../", "")
}

func (s *shop) cover(w http.ResponseWriter, r *http.Request) {
	name := sanitize(r.URL.Query().Get("name"))
	if _, err := os.ReadFile("covers/" + name); err != nil {
		http.NotFound(w, r)
	}
}

func (s *shop) sample(w http.ResponseWriter, r *http.Request) {
	book := r.URL.Query().Get("isbn")
	if !isbn.MatchString(book) {
		http.Error(w, "not an ISBN", http.StatusBadRequest)
		return
	}
	if _, err := os.ReadFile("samples/" + book + ".txt"); err != nil {
		http.NotFound(w, r)
	}
}
