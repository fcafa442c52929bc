package main

import (
	"fmt"
	"net/http"
)

func (s *shop) search(w http.ResponseWriter, r *http.Request) {
	title := r.URL.Query().Get("title")
	query := fmt.Sprintf("SELECT id FROM books WHERE title = '%s'", title)
	rows, err := s.db.Query(query)
	if err != nil {
		http.Error(w, "the search failed", http.StatusInternalServerError)
		return
	}
	rows.Close()
}

func (s *shop) list(w http.ResponseWriter, r *http.Request) {
	order := r.URL.Query().Get("order")
	if order != "title" && order != "price" {
		order = "id"
	}
	query := fmt.Sprintf("SELECT id FROM books ORDER BY %s", order)
	rows, err := s.db.Query(query)
	if err != nil {
		http.Error(w, "the listing failed", http.StatusInternalServerError)
		return
	}
	rows.Close()
}

// purge has had no route since the admin pages were removed.
func (s *shop) purge(w http.ResponseWriter, r *http.Request) {
	query := "DELETE FROM books WHERE author = '" + r.FormValue("author") + "'"
	if _, err := s.db.Exec(query); err != nil {
		http.Error(w, "the purge failed", http.StatusInternalServerError)
	}
}
