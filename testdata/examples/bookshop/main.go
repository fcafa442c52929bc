// Bookshop is a small web shop with security bugs in it, on purpose. Do not run it.
package main

import (
	"database/sql"
	"log"
	"net/http"
	"time"
)

type shop struct {
	db *sql.DB
}

func main() {
	db, err := sql.Open("postgres", "dbname=bookshop")
	if err != nil {
		log.Fatal(err)
	}
	s := &shop{db: db}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /search", s.search)
	mux.HandleFunc("GET /books", s.list)
	mux.HandleFunc("GET /covers", s.cover)
	mux.HandleFunc("GET /samples", s.sample)
	mux.HandleFunc("POST /vouchers", s.voucher)

	server := &http.Server{Addr: ":8080", Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.ListenAndServe())
}
